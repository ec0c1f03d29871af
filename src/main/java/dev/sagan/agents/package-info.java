/** Agent runs: one role, one task and one checked answer, by a real coding program in the sandbox. */
@ApplicationModule(allowedDependencies = {"platform", "projects", "spend", "timeline"})
@NullMarked
package dev.sagan.agents;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
