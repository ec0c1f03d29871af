/** What agents hand over to the owner, and what becomes of its branch. */
@ApplicationModule(allowedDependencies = {"agents", "platform", "projects", "timeline"})
@NullMarked
package dev.sagan.deliveries;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
