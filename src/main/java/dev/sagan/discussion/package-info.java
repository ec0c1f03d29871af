/** Comments on any record. */
@ApplicationModule(allowedDependencies = {"platform", "timeline"})
@NullMarked
package dev.sagan.discussion;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
