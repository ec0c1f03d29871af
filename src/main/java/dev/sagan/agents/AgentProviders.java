package dev.sagan.agents;

import static dev.sagan.platform.schema.Tables.AGENT_PROVIDERS;

import dev.sagan.agents.program.AgentProgram;
import dev.sagan.platform.Coded;
import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.process.Command;
import dev.sagan.platform.process.Sandbox;
import dev.sagan.platform.schema.tables.records.AgentProvidersRecord;
import dev.sagan.projects.Projects;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The program and key that the owner gave. Sagan never looks for either. */
@Service
public class AgentProviders {
    private static final String KEY_SECRET = "agents/claude_code/api-key";
    private static final String FIX = " in Settings, or with: sagan agent enable --program PATH";

    // Fit for a header, and long enough to be redacted.
    private static final Pattern KEY = Pattern.compile("\\p{Graph}{8,1000}");

    private final DSLContext db;
    private final Transactions transactions;
    private final Secrets secrets;
    private final Sandbox sandbox;
    private final AgentProgram program;

    AgentProviders(DSLContext db, Transactions transactions, Secrets secrets, Sandbox sandbox, AgentProgram program) {
        this.db = db;
        this.transactions = transactions;
        this.secrets = secrets;
        this.sandbox = sandbox;
        this.program = program;
    }

    public Optional<ProviderSettings> enabled() {
        return db.selectFrom(AGENT_PROVIDERS)
                .fetchOptional(row -> new ProviderSettings(
                        Coded.parse(Provider.class, row.getProvider()),
                        row.getProgram(),
                        row.getVersion(),
                        row.getBaseUrl(),
                        row.getModel()));
    }

    /** The enabled providers, the default first. */
    public List<Provider> available() {
        return enabled().stream().map(ProviderSettings::provider).toList();
    }

    /** A null or blank key keeps the stored one. */
    public ProviderSettings enableClaudeCode(
            String programPath, @Nullable String apiKey, @Nullable String baseUrl, @Nullable String model) {
        Path path = programFile(programPath);
        String key = checkedKey(Texts.blankToNull(apiKey));
        AgentProvidersRecord row = db.newRecord(AGENT_PROVIDERS)
                .setProvider(Provider.CLAUDE_CODE.code())
                .setProgram(path.toString())
                .setBaseUrl(checkedUrl(Texts.blankToNull(baseUrl)))
                .setModel(checkedModel(Texts.blankToNull(model)))
                .setVersion(version(path))
                .setUpdatedAt(Instant.now());
        return transactions.call(() -> {
            secrets.put(KEY_SECRET, key);
            db.insertInto(AGENT_PROVIDERS)
                    .set(row)
                    .onConflict(AGENT_PROVIDERS.PROVIDER)
                    .doUpdate()
                    .set(row)
                    .execute();
            return enabled().orElseThrow();
        });
    }

    /** Forgets the key too. An agent that is already at work goes on. */
    public void disable() {
        transactions.run(() -> {
            db.deleteFrom(AGENT_PROVIDERS).execute();
            secrets.delete(KEY_SECRET);
        });
    }

    /** Why no agent can run now, and the fix. */
    public Optional<String> problem() {
        try {
            ready();
            return Optional.empty();
        } catch (Refusal refusal) {
            return Optional.of(refusal.getMessage());
        }
    }

    record Ready(ProviderSettings settings, Path realProgram, String apiKey) {}

    Ready ready() {
        ProviderSettings settings =
                enabled().orElseThrow(() -> unavailable("No agent is enabled. Enable Claude Code" + FIX));
        String key = secrets.find(KEY_SECRET)
                .orElseThrow(
                        () -> unavailable("Claude Code's API key is missing or cannot be read. Enter it again" + FIX));
        Path real = realProgram(Path.of(settings.program()))
                .orElseThrow(() ->
                        unavailable("Claude Code is no longer at " + settings.program() + ". Give its path" + FIX));
        Optional<String> noSandbox = sandbox.problem();
        if (noSandbox.isPresent()) {
            throw unavailable(noSandbox.get());
        }
        return new Ready(settings, real, key);
    }

    private static Refusal unavailable(String message) {
        return Refusal.conflict("agent_unavailable", message);
    }

    /** npm installs a link to the native program. It is followed for each run, so an upgrade takes effect. */
    private static Optional<Path> realProgram(Path path) {
        try {
            return Optional.of(path.toRealPath()).filter(Files::isRegularFile).filter(Files::isExecutable);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static Path programFile(String typed) {
        String fix = " Give the full path of Claude Code on the server, as \"command -v claude\" prints it.";
        if (!typed.strip().startsWith("/") && !typed.strip().startsWith("~/")) {
            throw Refusal.invalid("\"" + typed.strip() + "\" is not a full path." + fix);
        }
        Path path = Projects.fullPath(typed);
        if (realProgram(path).isEmpty()) {
            throw Refusal.invalid("There is no program at " + path + "." + fix);
        }
        return path;
    }

    private String version(Path path) {
        Command.Result result = askVersion(path);
        return program.version(result.output())
                .filter(version -> result.succeeded())
                .orElseThrow(() -> Refusal.invalid(path + " does not answer --version as Claude Code does ("
                        + Texts.cut(result.lastLine(), 200) + "). Give the path of the native program."));
    }

    private static Command.Result askVersion(Path path) {
        try {
            // With no HOME at all, the program would fall back on the user's own, and the login in it.
            Path emptyHome = Files.createTempDirectory("sagan-agent");
            try {
                ProcessBuilder builder = new ProcessBuilder(path.toString(), "--version").directory(emptyHome.toFile());
                builder.environment().clear();
                builder.environment().put("HOME", emptyHome.toString());
                return Command.run(builder, Duration.ofSeconds(30));
            } finally {
                PrivateFiles.deleteTree(emptyHome);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String checkedKey(@Nullable String key) {
        if (key == null) {
            return secrets.find(KEY_SECRET)
                    .orElseThrow(() -> Refusal.invalid("Claude Code needs an API key, and none is stored. Give one."));
        }
        if (!KEY.matcher(key).matches()) {
            throw Refusal.invalid("That is not an API key. Paste the whole key, with no space or line break in it.");
        }
        return key;
    }

    private static @Nullable String checkedUrl(@Nullable String url) {
        if (url != null && !url.matches("https?://[\\w.:\\[\\]-]+(/[\\w.~%/-]*)?")) {
            throw Refusal.invalid("The base URL must look like https://host/path, with no password or query."
                    + " Leave it empty to use Anthropic's API.");
        }
        return url;
    }

    private static @Nullable String checkedModel(@Nullable String model) {
        if (model != null && !model.matches("\\p{Graph}{1,200}")) {
            throw Refusal.invalid(
                    "A model's name is one word, such as \"opus\". Leave it empty for the program's choice.");
        }
        return model;
    }
}
