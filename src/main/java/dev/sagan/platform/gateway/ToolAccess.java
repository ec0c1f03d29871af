package dev.sagan.platform.gateway;

import java.util.Optional;

/** One run's use of Sagan's own MCP server. */
public interface ToolAccess {
    String PATH = "/mcp";

    /** Asked before each message: the bearer token that it must carry, while there is one. */
    Optional<String> token();

    /** The reply to one JSON-RPC message; none to a notification. */
    Optional<String> answer(String message);
}
