package dev.sagan.agents;

import static dev.sagan.platform.schema.Tables.AGENT_PROVIDERS;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.program.AgentProgram;
import dev.sagan.agents.program.Subscription;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.process.KeptFromSandboxes;
import dev.sagan.platform.process.Sandbox;
import dev.sagan.platform.schema.tables.records.AgentProvidersRecord;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The programs and credentials that the owner gave. Sagan never looks for either. */
@Service
public class AgentProviders implements KeptFromSandboxes {
    private static final String NONE_ENABLED =
            "No agent is enabled. Enable Claude Code or Codex in Settings, or with: sagan agent enable claude|codex --program PATH";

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
                        Json.fromColumn(row.getSignIn(), SignIn.class),
                        row.getBaseUrl(),
                        row.getModel(),
                        List.of(row.getRoleUrls())));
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

    public void enable(Provider provider, ProviderSetup setup) {
        ProgramFiles files = new ProgramFiles(programs.of(provider));
        Path path = files.fullPath(setup.program());
        String baseUrl = Texts.blankToNull(setup.baseUrl());
        Stream.concat(Stream.ofNullable(baseUrl), setup.roleUrls().stream()).forEach(AgentProviders::checkUrl);
        Credentials.Checked credential = checkedCredential(provider, setup, baseUrl);
        AgentProvidersRecord row = db.newRecord(AGENT_PROVIDERS)
                .setProvider(provider.code())
                .setProgram(path.toString())
                .setSignIn(Json.toColumn(credential.signIn()))
                .setBaseUrl(baseUrl)
                .setRoleUrls(setup.roleUrls().toArray(String[]::new))
                .setModel(checkedModel(Texts.blankToNull(setup.model())))
                .setVersion(files.version(path))
                .setUpdatedAt(Instant.now());
        transactions.run(() -> {
            if (credential.secret() == null) {
                secrets.delete(keySecret(provider));
            } else {
                secrets.put(keySecret(provider), credential.secret());
            }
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

    /** Forgets its key or token too. An agent that is already at work goes on. */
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

    /** When the provider's existing login runs out, unless the owner's own program renews it first. */
    public Optional<Instant> loginExpiry(ProviderSettings settings) {
        try {
            return login(settings).map(LoginFile::token).map(Subscription.Token::expiresAt);
        } catch (Refusal refusal) {
            // That is the provider's problem, and is shown as such.
            return Optional.empty();
        }
    }

    public String howToGetToken(Provider provider) {
        return programs.of(provider).subscription().howToGetToken();
    }

    public String loginFileName(Provider provider) {
        return programs.of(provider).subscription().loginFileName();
    }

    /** Refuses folders that would show a sandbox any program's login. */
    @Override
    public void requireOutside(List<String> readOnlyFolders) {
        enabled().forEach(settings -> login(settings).ifPresent(login -> login.requireOutside(readOnlyFolders)));
    }

    private Optional<LoginFile> login(ProviderSettings settings) {
        return new Credentials(programs.of(settings.provider())).login(settings.signIn());
    }

    /** The secret is the key or token, or what a login holds now. */
    record Ready(ProviderSettings settings, AgentProgram.Installation installation, String secret) {}

    Ready ready(Provider provider) {
        ProviderSettings settings = settings(provider)
                .orElseThrow(() -> available().isEmpty() ? unavailable(NONE_ENABLED) : notEnabled(provider));
        String key = login(settings)
                .map(login -> login.token().value())
                .or(() -> secrets.find(keySecret(provider)))
                .orElseThrow(() -> unavailable(provider.label()
                        + "'s API key or token is missing or cannot be read. Enter it again" + fix(provider)));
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

    private Credentials.Checked checkedCredential(Provider provider, ProviderSetup setup, @Nullable String baseUrl) {
        Optional<SignIn> stored = settings(provider).map(ProviderSettings::signIn);
        SignIn.Kind kind =
                requireNonNullElse(setup.kind(), stored.map(SignIn::kind).orElse(SignIn.Kind.API_KEY));
        String given = Optional.ofNullable(Texts.blankToNull(setup.credential()))
                .or(() -> stored.filter(signIn -> signIn.kind() == kind)
                        .flatMap(signIn ->
                                Optional.ofNullable(signIn.loginFile()).or(() -> secrets.find(keySecret(provider)))))
                .orElseThrow(() -> Refusal.invalid(provider.label() + " needs "
                        + (kind == SignIn.Kind.EXISTING_LOGIN ? "the path of your login" : kind.words())
                        + ", and none is stored. Give one."));
        return new Credentials(programs.of(provider)).check(kind, given, baseUrl);
    }

    /** Where the provider's model calls go unless the owner gives another address. */
    public String defaultBaseUrl(Provider provider, SignIn.Kind kind) {
        return new Credentials(programs.of(provider)).defaultBaseUrl(kind);
    }

    private static void checkUrl(String url) {
        if (!url.matches(
                "https?://([\\p{Alnum}.-]+|\\[[\\p{XDigit}:]+])(:\\d{1,5})?(/([\\w.~/-]|%\\p{XDigit}{2})*)?")) {
            throw Refusal.invalid("A base URL must look like https://host/path, with no password or query."
                    + " Leave it empty to use the API of the program's maker.");
        }
    }

    private static @Nullable String checkedModel(@Nullable String model) {
        if (model != null && !model.matches("\\p{Graph}{1,200}")) {
            throw Refusal.invalid(
                    "A model's name is one word, such as \"opus\". Leave it empty for the program's choice.");
        }
        return model;
    }
}
