package dev.sagan.agents.codex;

import dev.sagan.agents.Provider;
import dev.sagan.agents.program.AgentProgram;
import dev.sagan.agents.program.ModelApi;
import dev.sagan.agents.program.Output;
import dev.sagan.agents.program.Subscription;
import dev.sagan.platform.Json;
import dev.sagan.platform.process.Bridge;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

@Component
class Codex implements AgentProgram {
    private static final Pattern VERSION = Pattern.compile("codex-cli (\\d\\S*)");

    // Each start has a new CODEX_HOME, and its sessions must outlast that.
    private static final String KEEP_SESSIONS =
            "mkdir -p \"$HOME/.sessions\" && ln -s \"$HOME/.sessions\" \"$CODEX_HOME/sessions\" && exec \"$@\"";

    private static final String NO_TOOLS = "shell_tool = false\nunified_exec = false\nview_image = false";
    private static final String HOW_TO_ANSWER = """

            # Your answer

            Your last message is the answer: one JSON object in the given format, and
            nothing else. Write null for a field that you would leave out.
            """;

    @Override
    public Provider provider() {
        return Provider.CODEX;
    }

    @Override
    public ModelApi api() {
        return new ResponsesApi();
    }

    @Override
    public Subscription subscription() {
        return new ChatGptSubscription();
    }

    /** npm's link leads to a script for Node, which the sandbox may lack. The native program is in a package beside or under it. */
    @Override
    public Installation installation(Path file) {
        Path program = file;
        if (file.endsWith("bin/codex.js")) {
            boolean arm = "aarch64".equals(System.getProperty("os.arch"));
            String inPackage = arm ? "codex-linux-arm64/vendor/aarch64" : "codex-linux-x64/vendor/x86_64";
            program = Stream.of("../node_modules/@openai/", "../../")
                    .map(scope -> file.resolveSibling(scope + inPackage + "-unknown-linux-musl/bin/codex")
                            .normalize())
                    .filter(Files::exists)
                    .findFirst()
                    .orElse(file);
        }
        Path root = program.resolveSibling("..").normalize();
        return new Installation(program, Files.exists(root.resolve("codex-package.json")) ? root : program);
    }

    @Override
    public Optional<String> version(String printed) {
        return VERSION.matcher(printed).results().findFirst().map(match -> match.group(1));
    }

    @Override
    public Start start(Call call) {
        Path schema = call.folder().resolve("answer.json");
        List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", KEEP_SESSIONS, "sh"));
        words.addAll(List.of(call.program().toString(), "exec", "--json", "--ignore-rules"));
        words.addAll(List.of("--output-schema", schema.toString()));
        if (call.model() != null) {
            words.add("--model=" + call.model());
        }
        if (call.sessionId() != null) {
            words.addAll(List.of("resume", call.sessionId()));
        }
        words.add("-");
        String settings = (call.effort() == null
                        ? ""
                        : "model_reasoning_effort = "
                                + Toml.string(call.effort().code()) + "\n")
                + settings(call.instructions() + HOW_TO_ANSWER, !call.tools().isEmpty())
                + CodexExtras.skills(call.task())
                + CodexExtras.servers(call.servers());
        String strict =
                StrictSchema.of(Json.MAPPER.readTree(call.answerSchema())).toString();
        return new Start(
                words,
                Map.of("CODEX_HOME", call.folder().toString()),
                Map.of(call.folder().resolve("config.toml"), settings, schema, strict));
    }

    /** Sagan's sandbox confines it. Codex's own would bar git commits and the gateway. */
    private static String settings(String instructions, boolean hasTools) {
        return """
            sandbox_mode = "danger-full-access"
            approval_policy = "never"
            allow_login_shell = false
            check_for_update_on_startup = false
            analytics.enabled = false
            feedback.enabled = false
            web_search = "disabled"
            agents.enabled = false
            project_doc_max_bytes = 0
            model_provider = "sagan"
            developer_instructions = %s

            [features]
            apps = false
            goals = false
            hooks = false
            image_generation = false
            plugins = false
            shell_snapshot = false
            %s
            unbounded_connection_retries = false

            [model_providers.sagan]
            name = "Sagan's gateway"
            base_url = %s
            wire_api = "responses"
            """.formatted(Toml.string(instructions), hasTools ? "" : NO_TOOLS, Toml.string(Bridge.URL));
    }

    @Override
    public List<Output> read(String line) {
        return CodexStream.read(line);
    }
}
