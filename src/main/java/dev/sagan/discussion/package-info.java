/** Comments on any record. */
@ApplicationModule(
        allowedDependencies = {
            "access",
            "agents",
            "experiments",
            "journal",
            "notifications",
            "platform",
            "projects",
            "results",
            "timeline",
            "todos"
        })
@NullMarked
package dev.sagan.discussion;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
