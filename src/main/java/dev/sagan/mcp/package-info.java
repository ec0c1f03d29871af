/** The MCP server, for the owner's own coding agent. It approves and accepts nothing. docs/mcp.md describes it. */
@ApplicationModule(
        allowedDependencies = {
            "access",
            "agents",
            "api",
            "artifacts",
            "compute",
            "discussion",
            "evidence",
            "experiments",
            "inbox",
            "plans",
            "platform",
            "projects",
            "results",
            "reviews",
            "timeline",
            "workflow"
        })
@NullMarked
package dev.sagan.mcp;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
