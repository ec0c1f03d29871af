package dev.sagan.agents.claude;

import dev.sagan.agents.Provider;
import dev.sagan.agents.program.AgentProgram;
import dev.sagan.agents.program.ModelApi;
import dev.sagan.agents.program.Output;
import dev.sagan.agents.program.Subscription;
import dev.sagan.agents.program.ToolServer;
import dev.sagan.platform.process.Bridge;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

@Component
class ClaudeCode implements AgentProgram {
    private static final Pattern VERSION = Pattern.compile("(\\d\\S*) \\(Claude Code\\)");
    private static final String HOW_TO_ANSWER = "\n# Your answer\n\nGive it by calling the StructuredOutput tool.\n";

    @Override
    public Provider provider() {
        return Provider.CLAUDE_CODE;
    }

    @Override
    public Installation installation(Path file) {
        return new Installation(file, file);
    }

    @Override
    public Optional<String> version(String printed) {
        return VERSION.matcher(printed).results().findFirst().map(match -> match.group(1));
    }

    @Override
    public Start start(Call call) {
        Path instructions = call.folder().resolve("instructions.md");
        Path servers = call.folder().resolve("servers.json");
        String tools = String.join(",", call.tools());
        List<String> words = new ArrayList<>(List.of(call.program().toString(), "--print", "--verbose"));
        words.addAll(List.of("--output-format", "stream-json", "--json-schema", call.answerSchema()));
        words.addAll(List.of("--append-system-prompt-file", instructions.toString()));
        words.addAll(List.of(
                "--permission-mode",
                "dontAsk",
                "--tools",
                tools,
                "--allowedTools",
                ClaudeServers.allowed(call.tools(), call.servers())));
        words.add("--mcp-config=" + servers);
        // The clone may be an agent's work, so its hooks, servers, skills and CLAUDE.md must not load.
        words.addAll(List.of("--setting-sources", "", "--strict-mcp-config", "--disable-slash-commands"));
        if (call.sessionId() != null) {
            words.add("--resume=" + call.sessionId());
        }
        if (call.model() != null) {
            words.add("--model=" + call.model());
        }
        if (call.effort() != null) {
            words.add("--effort=" + call.effort().code());
        }
        return new Start(
                words,
                environment(call),
                Map.of(
                        instructions,
                        call.instructions() + HOW_TO_ANSWER,
                        servers,
                        ClaudeServers.config(call.servers())));
    }

    private static Map<String, String> environment(Call call) {
        return Map.of(
                "ANTHROPIC_BASE_URL",
                Bridge.URL,
                // The program starts only with a credential, and its calls say which kind it has.
                call.onSubscription() ? "CLAUDE_CODE_OAUTH_TOKEN" : "ANTHROPIC_API_KEY",
                "added-by-the-gateway",
                "MCP_TIMEOUT",
                String.valueOf(ToolServer.PATIENCE.toMillis()),
                "DISABLE_AUTOUPDATER",
                "1",
                "DISABLE_TELEMETRY",
                "1",
                "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
                "1",
                // Or "@path" in a user's text would pull that file into the prompt.
                "CLAUDE_CODE_DISABLE_ATTACHMENTS",
                "1");
    }

    @Override
    public ModelApi api() {
        return new MessagesApi();
    }

    @Override
    public Subscription subscription() {
        return new ClaudeSubscription();
    }

    @Override
    public List<Output> read(String line) {
        return ClaudeStream.read(line);
    }
}
