package dev.sagan.cli;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;
import tools.jackson.databind.JsonNode;

@Command(name = "mcp", description = "Serve MCP on standard input and output, for your own Claude Code or Codex.")
final class McpCommand extends Subcommand {
    @ParentCommand
    SaganCommand sagan;

    @Override
    void run() throws IOException, InterruptedException {
        server().preferPort(null);
        // Now, so that a missing token or an unusable home ends the command with its reason.
        server().endpoint();
        try (McpRelay relay = new McpRelay(server(), Duration.ofMillis((long) Math.ceil(sagan.timeoutSeconds * 1000)));
                ExecutorService calls = Executors.newCachedThreadPool()) {
            // Each on its own thread: storing a large commit must not hold up a ping.
            shell().in()
                    .lines()
                    .filter(line -> !line.isBlank())
                    .forEach(line -> calls.execute(() -> relay.replyTo(line).ifPresent(this::print)));
        }
    }

    private synchronized void print(JsonNode reply) {
        shell().out().println(reply);
        shell().out().flush();
    }
}
