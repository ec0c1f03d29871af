/** A project's story in prose, and its literature review. See docs/projects.md. */
@ApplicationModule(
        allowedDependencies = {
            "access",
            "agents",
            "journal",
            "knowledge",
            "literature",
            "platform",
            "projects",
            "references",
            "results",
            "schedules",
            "search",
            "timeline"
        })
@NullMarked
package dev.sagan.narratives;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
