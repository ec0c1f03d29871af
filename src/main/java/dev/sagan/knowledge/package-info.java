/** Beliefs, the links between records, and the scan that proposes more of them. See docs/beliefs.md. */
@ApplicationModule(
        allowedDependencies = {
            "agents",
            "artifacts",
            "discussion",
            "evidence",
            "experiments",
            "plans",
            "platform",
            "projects",
            "results",
            "schedules",
            "timeline",
            "writeups"
        })
@NullMarked
package dev.sagan.knowledge;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
