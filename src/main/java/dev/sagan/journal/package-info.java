/** The daily log, the daily snapshot, the weekly digest, and what mentors are sent. See docs/journal.md. */
@ApplicationModule(
        allowedDependencies = {
            "access",
            "agents",
            "experiments",
            "notifications",
            "platform",
            "results",
            "schedules",
            "timeline",
            "todos",
            "writeups"
        })
@NullMarked
package dev.sagan.journal;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
