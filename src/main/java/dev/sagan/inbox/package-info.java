/** Whose turn it is: what waits for the owner, and what Sagan is doing. */
@ApplicationModule(
        allowedDependencies = {"agents", "compute", "experiments", "platform", "projects", "results", "timeline"})
@NullMarked
package dev.sagan.inbox;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
