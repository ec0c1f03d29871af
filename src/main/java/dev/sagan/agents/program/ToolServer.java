package dev.sagan.agents.program;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** An MCP server that a program is given. */
public sealed interface ToolServer {
    /** How long one may take to start, which allows for a restart of Sagan. */
    Duration PATIENCE = Duration.ofMinutes(3);

    String name();

    /** The program starts it, so it runs in the same sandbox. */
    record Stdio(String name, List<String> command, Map<String, String> environment) implements ToolServer {}

    record Http(String name, String url, Map<String, String> headers) implements ToolServer {}
}
