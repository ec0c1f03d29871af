/** Runs jobs on back ends, watches them, and collects and verifies their outputs. */
@ApplicationModule(
        allowedDependencies = {"artifacts", "evidence", "plans", "platform", "projects", "spend", "timeline"})
@NullMarked
package dev.sagan.compute;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
