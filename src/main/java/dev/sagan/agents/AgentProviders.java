package dev.sagan.agents;

import static dev.sagan.platform.schema.Tables.AGENT_PROVIDERS;

import dev.sagan.agents.program.AgentProgram;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.process.Sandbox;
import dev.sagan.platform.schema.tables.records.AgentProvidersRecord;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The programs and keys that the owner gave. Sagan never looks for either. */
@Service
public class AgentProviders {
    private static final String NONE_ENABLED =
            "No agent is enabled. Enable Claude Code or Codex in Settings, or with: sagan agent enable claude|codex --program PATH";

    // Fit for a header, and long enough to be redacted.
    private static final Pattern KEY = Pattern.compile("\\p{Graph}{8,1000}");

    private final DSLContext db;
    private final Transactions transactions;
    private final Secrets secrets;
    private final Sandbox sandbox;
    private final AgentPrograms programs;

    AgentProviders(DSLContext db, Transactions transactions, Secrets secrets, Sandbox sandbox, AgentPrograms programs) {
        this.db = db;
        this.transactions = transactions;
        this.secrets = secrets;
        this.sandbox = sandbox;
        this.programs = programs;
    }

    /** The default first: the one that the owner chose, or else the one that was enabled first. */
    public List<ProviderSettings> enabled() {
        return db.selectFrom(AGENT_PROVIDERS)
                .orderBy(AGENT_PROVIDERS.CHOSEN_AT.desc().nullsLast(), AGENT_PROVIDERS.CREATED_AT)
                .fetch(row -> new ProviderSettings(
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

    public Optional<ProviderSettings> settings(Provider provider) {
        return enabled().stream()
                .filter(settings -> settings.provider() == provider)
                .findFirst();
    }

    /** A null or blank key keeps the stored one. */
    public void enable(
            Provider provider,
            String programPath,
            @Nullable String apiKey,
            @Nullable String baseUrl,
            @Nullable String model) {
        ProgramFiles files = new ProgramFiles(programs.of(provider));
        Path path = files.fullPath(programPath);
        String key = checkedKey(provider, Texts.blankToNull(apiKey));
        AgentProvidersRecord row = db.newRecord(AGENT_PROVIDERS)
                .setProvider(provider.code())
                .setProgram(path.toString())
                .setBaseUrl(checkedUrl(provider, Texts.blankToNull(baseUrl)))
                .setModel(checkedModel(Texts.blankToNull(model)))
                .setVersion(files.version(path))
                .setUpdatedAt(Instant.now());
        transactions.run(() -> {
            secrets.put(keySecret(provider), key);
            db.insertInto(AGENT_PROVIDERS)
                    .set(row)
                    .onConflict(AGENT_PROVIDERS.PROVIDER)
                    .doUpdate()
                    .set(row)
                    .execute();
        });
    }

    public void makeDefault(Provider provider) {
        int changed = db.update(AGENT_PROVIDERS)
                .set(AGENT_PROVIDERS.CHOSEN_AT, Instant.now())
                .where(AGENT_PROVIDERS.PROVIDER.eq(provider.code()))
                .execute();
        if (changed == 0) {
            throw notEnabled(provider);
        }
    }

    /** Forgets the key too. An agent that is already at work goes on. */
    public void disable(Provider provider) {
        transactions.run(() -> {
            db.deleteFrom(AGENT_PROVIDERS)
                    .where(AGENT_PROVIDERS.PROVIDER.eq(provider.code()))
                    .execute();
            secrets.delete(keySecret(provider));
        });
    }

    /** Disables every provider. */
    public void disable() {
        transactions.run(() -> Stream.of(Provider.values()).forEach(this::disable));
    }

    /** Why the default provider cannot run now, and the fix. */
    public Optional<String> problem() {
        List<Provider> available = available();
        return available.isEmpty() ? Optional.of(NONE_ENABLED) : problem(available.getFirst());
    }

    public Optional<String> problem(Provider provider) {
        try {
            ready(provider);
            return Optional.empty();
        } catch (Refusal refusal) {
            return Optional.of(refusal.getMessage());
        }
    }

    record Ready(ProviderSettings settings, AgentProgram.Installation installation, String apiKey) {}

    Ready ready(Provider provider) {
        ProviderSettings settings = settings(provider)
                .orElseThrow(() -> available().isEmpty() ? unavailable(NONE_ENABLED) : notEnabled(provider));
        String key = secrets.find(keySecret(provider))
                .orElseThrow(() -> unavailable(
                        provider.label() + "'s API key is missing or cannot be read. Enter it again" + fix(provider)));
        AgentProgram.Installation installation = new ProgramFiles(programs.of(provider))
                .installation(Path.of(settings.program()))
                .orElseThrow(() -> unavailable(provider.label() + " is no longer at " + settings.program()
                        + ". Give its path" + fix(provider)));
        Optional<String> noSandbox = sandbox.problem();
        if (noSandbox.isPresent()) {
            throw unavailable(noSandbox.get());
        }
        return new Ready(settings, installation, key);
    }

    private static Refusal notEnabled(Provider provider) {
        return unavailable(provider.label() + " is not enabled. Enable it" + fix(provider));
    }

    private static Refusal unavailable(String message) {
        return Refusal.conflict("agent_unavailable", message);
    }

    private static String fix(Provider provider) {
        return " in Settings, or with: sagan agent enable " + provider.command() + " --program PATH";
    }

    private static String keySecret(Provider provider) {
        return "agents/" + provider.code() + "/api-key";
    }

    private String checkedKey(Provider provider, @Nullable String key) {
        if (key == null) {
            return secrets.find(keySecret(provider))
                    .orElseThrow(() ->
                            Refusal.invalid(provider.label() + " needs an API key, and none is stored. Give one."));
        }
        if (!KEY.matcher(key).matches()) {
            throw Refusal.invalid("That is not an API key. Paste the whole key, with no space or line break in it.");
        }
        return key;
    }

    /** Where the provider's model calls go unless the owner gives another address. */
    public String defaultBaseUrl(Provider provider) {
        return programs.of(provider).api().defaultBaseUrl();
    }

    private @Nullable String checkedUrl(Provider provider, @Nullable String url) {
        if (url != null
                && !url.matches(
                        "https?://([\\p{Alnum}.-]+|\\[[\\p{XDigit}:]+])(:\\d{1,5})?(/([\\w.~/-]|%\\p{XDigit}{2})*)?")) {
            throw Refusal.invalid("The base URL must look like https://host/path, with no password or query."
                    + " Leave it empty to use " + defaultBaseUrl(provider) + ".");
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
