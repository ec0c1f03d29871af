/** Experiments and their plans, seals, approvals and runs. Records only: the order of work is in workflow. */
@ApplicationModule(allowedDependencies = {"compute", "plans", "platform", "projects", "timeline"})
@NullMarked
package dev.sagan.experiments;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
