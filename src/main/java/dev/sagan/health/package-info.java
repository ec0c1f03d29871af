/** Whether the installation is well, and the fix for what is not. */
@ApplicationModule(
        allowedDependencies = {"access", "agents", "artifacts", "compute", "notifications", "platform", "schedules"})
@NullMarked
package dev.sagan.health;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
