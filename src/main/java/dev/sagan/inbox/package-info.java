/** Whose turn it is: what waits for the owner, and what Sagan is doing. */
@ApplicationModule(
        allowedDependencies = {
            "access",
            "agents",
            "compute",
            "deliveries",
            "discussion",
            "experiments",
            "journal",
            "knowledge",
            "notifications",
            "platform",
            "projects",
            "results",
            "reviews",
            "spend",
            "timeline",
            "todos",
            "writeups"
        })
@NullMarked
package dev.sagan.inbox;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
