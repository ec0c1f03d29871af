package dev.sagan.agents.codex;

import static java.util.stream.Collectors.joining;

import dev.sagan.agents.program.ToolServer;
import java.util.List;
import java.util.regex.Pattern;

/** The part of Codex's settings that says which skills and MCP servers it has. */
final class CodexExtras {
    private static final Pattern MENTION = Pattern.compile("\\$([\\w:-]+)");
    // Codex gives a server only a few variables unless it is told to pass more.
    private static final List<String> PASSED_ON =
            List.of("SAGAN_CACHE", "HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy");

    private CodexExtras() {}

    /** Codex loads a skill of the clone's when the task has its name after a $, and has no switch against that but by name. */
    static String skills(String task) {
        String disabled = MENTION.matcher(task)
                .results()
                .map(mention -> mention.group(1))
                .distinct()
                .map(name -> "{ name = " + Toml.string(name) + ", enabled = false }")
                .collect(joining(", "));
        return "[skills]\ninclude_instructions = false\nbundled.enabled = false\nconfig = [" + disabled + "]\n";
    }

    static String servers(List<ToolServer> servers) {
        return servers.stream().map(CodexExtras::server).collect(joining());
    }

    private static String server(ToolServer server) {
        String reach = switch (server) {
            case ToolServer.Http http ->
                "url = %s\nhttp_headers = %s".formatted(Toml.string(http.url()), Toml.table(http.headers()));
            case ToolServer.Stdio stdio ->
                "command = %s\nargs = %s\nenv = %s\nenv_vars = %s"
                        .formatted(
                                Toml.string(stdio.command().getFirst()),
                                Toml.array(stdio.command()
                                        .subList(1, stdio.command().size())),
                                Toml.table(stdio.environment()),
                                Toml.array(PASSED_ON));
        };
        return """
            [mcp_servers.%s]
            %s
            required = true
            startup_timeout_sec = %d
            default_tools_approval_mode = "approve"
            """.formatted(Toml.string(server.name()), reach, ToolServer.PATIENCE.toSeconds());
    }
}
