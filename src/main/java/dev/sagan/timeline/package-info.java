/** What happened to each record, and the trail of what was done and why. */
@ApplicationModule(allowedDependencies = {"platform"})
@NullMarked
package dev.sagan.timeline;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
