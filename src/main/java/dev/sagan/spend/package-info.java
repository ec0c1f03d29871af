/** Money: what things cost, what has been spent, and what may be. It stops nothing itself. */
@ApplicationModule(allowedDependencies = {"platform", "projects", "timeline"})
@NullMarked
package dev.sagan.spend;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
