/** All work as cards in columns. Moving a card asks the workflow for the move that leads there. */
@ApplicationModule(
        allowedDependencies = {
            "agents",
            "compute",
            "experiments",
            "ideation",
            "inbox",
            "plans",
            "platform",
            "results",
            "timeline",
            "todos",
            "workflow"
        })
@NullMarked
package dev.sagan.board;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
