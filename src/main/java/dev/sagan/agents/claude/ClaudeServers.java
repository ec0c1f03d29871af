package dev.sagan.agents.claude;

import static java.util.stream.Collectors.joining;

import dev.sagan.agents.program.ToolServer;
import dev.sagan.platform.Json;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** MCP servers, as Claude Code's {@code --mcp-config} takes them. */
final class ClaudeServers {
    private ClaudeServers() {}

    static String config(List<ToolServer> servers) {
        ObjectNode config = Json.object();
        ObjectNode entries = config.putObject("mcpServers");
        for (ToolServer server : servers) {
            // Or the first call to the model may be made without its tools.
            ObjectNode entry = entries.putObject(server.name()).put("alwaysLoad", true);
            switch (server) {
                case ToolServer.Http http ->
                    entry.put("type", "http").put("url", http.url()).putPOJO("headers", http.headers());
                case ToolServer.Stdio stdio ->
                    entry.put("command", stdio.command().getFirst())
                            .putPOJO(
                                    "args",
                                    stdio.command().subList(1, stdio.command().size()))
                            .putPOJO("env", stdio.environment());
            }
        }
        return Json.MAPPER.writeValueAsString(config);
    }

    /** The tools, and all of those of each server. */
    static String allowed(List<String> tools, List<ToolServer> servers) {
        return Stream.concat(tools.stream(), servers.stream().map(server -> "mcp__" + server.name()))
                .collect(joining(","));
    }
}
