package dev.sagan.agents;

import dev.sagan.projects.GitRepository;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a role is given, and its limits.
 *
 * @param model for the role's own provider alone, as is {@code baseUrl}
 * @param mcpServers names from the project's list
 */
public record RoleDefinition(
        List<String> tools,
        Duration timeLimit,
        long tokenLimit,
        BigDecimal usdLimit,
        @Nullable Provider provider,
        @Nullable String model,
        @Nullable Effort effort,
        @Nullable String baseUrl,
        List<String> skills,
        List<String> mcpServers,
        String instructions) {
    private static final List<String> READING_TOOLS = List.of("Read", "Grep", "Glob");
    private static final List<String> ALL_TOOLS =
            List.of("Read", "Grep", "Glob", "Bash", "Edit", "Write", "NotebookEdit");
    private static final long DEFAULT_TOKEN_LIMIT = 50_000_000;
    // Meant to stop a run that has gone astray, not one that is merely long.
    private static final BigDecimal DEFAULT_USD_LIMIT = BigDecimal.valueOf(25);
    private static final int MOST_MINUTES = 24 * 60;

    static String projectFile(Role role) {
        return RoleFile.pathOf(role.code());
    }

    static RoleDefinition builtIn(Role role) {
        String resource = "roles/" + role.code() + ".md";
        return new RoleDefinition(
                        List.of(),
                        Duration.ZERO,
                        DEFAULT_TOKEN_LIMIT,
                        DEFAULT_USD_LIMIT,
                        null,
                        null,
                        null,
                        null,
                        List.of(),
                        List.of(),
                        "")
                .overriddenBy(role, RoleFile.parse(resource, Prompts.resource(resource)));
    }

    /** The commit is the project's base, never an agent's, or an agent could rewrite its own role. */
    static RoleDefinition load(Persona persona, GitRepository repository, String baseCommit) {
        Role role = persona.role();
        RoleDefinition builtIn = builtIn(role);
        RoleDefinition inProject = repository
                .read(baseCommit, projectFile(role))
                .map(text -> builtIn.overriddenBy(role, RoleFile.parse(projectFile(role), text)))
                .orElse(builtIn);
        if (persona.name() == null) {
            return inProject;
        }
        String text = repository
                .read(baseCommit, persona.file())
                .orElseThrow(() -> RoleFile.unusable(persona.file(), "the base branch does not have it"));
        return inProject.extendedBy(role, RoleFile.parse(persona.file(), text));
    }

    /** What the file leaves out stays as it is. */
    RoleDefinition overriddenBy(Role role, RoleFile file) {
        if (file.keys().containsKey("extends")) {
            throw file.invalid("it has a built-in role's name, so it cannot have \"extends\". Rename it to add a role");
        }
        return with(role, file, file.body().isEmpty() ? instructions : file.body());
    }

    private RoleDefinition extendedBy(Role role, RoleFile file) {
        if (file.extended() != role) {
            throw file.invalid("it no longer extends " + role.code());
        }
        String own =
                "# What this project asks of you\n\nWhere this differs from the above, it holds.\n\n" + file.body();
        return with(role, file, file.body().isEmpty() ? instructions : instructions + "\n\n" + own);
    }

    private RoleDefinition with(Role role, RoleFile file, String newInstructions) {
        file.requireKnownKeys();
        Provider newProvider =
                file.oneOf("provider", Provider::find, "claude or codex").orElse(provider);
        // A model or an address that was chosen for one program means nothing to the other.
        boolean sameProvider = newProvider == provider;
        return new RoleDefinition(
                file.names("tools")
                        .map(names -> checkedTools(role, file, names))
                        .orElse(tools),
                file.number(
                                "maxMinutes",
                                minutes -> minutes > 0 && minutes <= MOST_MINUTES,
                                "a number above 0 and at most " + MOST_MINUTES)
                        .map(minutes -> Duration.ofMillis(Math.round(minutes * 60_000)))
                        .orElse(timeLimit),
                file.number("maxTokens", tokens -> tokens >= 1, "a number of at least 1, written without commas")
                        .map(Double::longValue)
                        .orElse(tokenLimit),
                file.number("maxUsd", dollars -> dollars > 0, "a number above 0, written without a $")
                        .map(BigDecimal::valueOf)
                        .orElse(usdLimit),
                newProvider,
                file.word("model", "a model's name, such as opus").orElse(sameProvider ? model : null),
                file.oneOf("effort", RoleDefinition::effortNamed, "low, medium, high or xhigh")
                        .orElse(effort),
                file.word("baseUrl", "an address, such as https://host/path").orElse(sameProvider ? baseUrl : null),
                file.names("skills").orElse(skills),
                file.names("mcpServers").orElse(mcpServers),
                newInstructions);
    }

    private static Optional<Effort> effortNamed(String word) {
        return Stream.of(Effort.values())
                .filter(level -> level.code().equalsIgnoreCase(word))
                .findFirst();
    }

    private static List<String> checkedTools(Role role, RoleFile file, List<String> names) {
        List<String> allowed = ALL_TOOLS.stream()
                .filter(tool ->
                        READING_TOOLS.contains(tool) || (tool.equals("Bash") ? role.mayUseShell() : role.mayWrite()))
                .toList();
        for (String name : names) {
            if (!allowed.contains(name)) {
                throw file.invalid("the " + role.words() + " may have " + String.join(", ", allowed) + ", but not \""
                        + name + "\"");
            }
        }
        return names;
    }
}
