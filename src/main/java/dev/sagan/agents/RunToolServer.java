package dev.sagan.agents;

import java.util.Optional;

/** Sagan's own MCP server for agent runs. It is implemented above this package, where the records that it reads are known. */
public interface RunToolServer {
    /** The reply to one JSON-RPC message; none to a notification. */
    Optional<String> answer(AgentRun run, String message);
}
