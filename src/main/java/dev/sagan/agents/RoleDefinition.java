package dev.sagan.agents;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Refusal;
import dev.sagan.projects.GitRepository;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** A role's Markdown file: front matter, then instructions. */
record RoleDefinition(
        List<String> tools,
        Duration timeLimit,
        long tokenLimit,
        @Nullable Provider provider,
        @Nullable String model,
        String instructions) {
    private static final List<String> READING_TOOLS = List.of("Read", "Grep", "Glob");
    private static final List<String> ALL_TOOLS =
            List.of("Read", "Grep", "Glob", "Bash", "Edit", "Write", "NotebookEdit");
    private static final List<String> KEYS = List.of("tools", "maxMinutes", "maxTokens", "provider", "model");
    private static final long DEFAULT_TOKEN_LIMIT = 50_000_000;
    private static final int MOST_MINUTES = 24 * 60;
    private static final Pattern FRONT_MATTER =
            Pattern.compile("\\A\\s*---[ \\t]*\\n(.*?)^---[ \\t]*$", Pattern.DOTALL | Pattern.MULTILINE);

    static String projectFile(Role role) {
        return ".sagan/roles/" + role.code() + ".md";
    }

    static RoleDefinition builtIn(Role role) {
        return new RoleDefinition(List.of(), Duration.ZERO, DEFAULT_TOKEN_LIMIT, null, null, "")
                .overriddenBy(role, Prompts.resource("roles/" + role.code() + ".md"));
    }

    /** The commit is the project's base, never an agent's, or an agent could rewrite its own role. */
    static RoleDefinition load(Role role, GitRepository repository, String baseCommit) {
        RoleDefinition builtIn = builtIn(role);
        return repository
                .read(baseCommit, projectFile(role))
                .map(file -> builtIn.overriddenBy(role, file))
                .orElse(builtIn);
    }

    /** What the file leaves out stays as it is. */
    RoleDefinition overriddenBy(Role role, String file) {
        String text = Prompts.plain(file);
        Matcher frontMatter = FRONT_MATTER.matcher(text);
        boolean hasFrontMatter = frontMatter.find();
        if (!hasFrontMatter && text.startsWith("---")) {
            throw invalid(role, "its front matter has no closing --- line");
        }
        Map<?, ?> keys = hasFrontMatter ? parse(role, frontMatter.group(1)) : Map.of();
        String body = text.substring(hasFrontMatter ? frontMatter.end() : 0).strip();
        return new RoleDefinition(
                keys.containsKey("tools") ? checkedTools(role, keys.get("tools")) : tools,
                keys.containsKey("maxMinutes") ? checkedLimit(role, keys.get("maxMinutes")) : timeLimit,
                keys.containsKey("maxTokens") ? checkedTokens(role, keys.get("maxTokens")) : tokenLimit,
                keys.containsKey("provider") ? checkedProvider(role, keys.get("provider")) : provider,
                keys.containsKey("model") ? checkedModel(role, keys.get("model")) : model,
                body.isEmpty() ? instructions : body);
    }

    private static Map<?, ?> parse(Role role, String yaml) {
        Object parsed;
        try {
            parsed = new Load(LoadSettings.builder().setLabel("front matter").build()).loadFromString(yaml);
        } catch (YamlEngineException e) {
            throw invalid(
                    role,
                    "its front matter is not YAML ("
                            + String.valueOf(e.getMessage()).strip().replaceAll("\\s+", " ") + ")");
        }
        if (!(requireNonNullElse(parsed, Map.of()) instanceof Map<?, ?> keys)) {
            throw invalid(role, "its front matter must be lines of \"key: value\"");
        }
        for (Object key : keys.keySet()) {
            if (!KEYS.contains(String.valueOf(key))) {
                throw invalid(role, "\"" + key + "\" is not one of the keys " + String.join(", ", KEYS));
            }
        }
        return keys;
    }

    private static List<String> checkedTools(Role role, @Nullable Object value) {
        List<?> listed = value instanceof List<?> list
                ? list
                : List.of(String.valueOf(value).split(",", -1));
        List<String> names =
                listed.stream().map(name -> String.valueOf(name).strip()).toList();
        List<String> allowed = role.mayWrite() ? ALL_TOOLS : READING_TOOLS;
        for (String name : names) {
            if (!allowed.contains(name)) {
                throw invalid(
                        role,
                        "the " + role.words() + " may have " + String.join(", ", allowed) + ", but not \"" + name
                                + "\"");
            }
        }
        return names;
    }

    private static Duration checkedLimit(Role role, @Nullable Object value) {
        if (value instanceof Number minutes && minutes.doubleValue() > 0 && minutes.doubleValue() <= MOST_MINUTES) {
            return Duration.ofMillis(Math.round(minutes.doubleValue() * 60_000));
        }
        throw invalid(role, "maxMinutes must be a number above 0 and at most " + MOST_MINUTES);
    }

    private static long checkedTokens(Role role, @Nullable Object value) {
        if (value instanceof Number tokens && tokens.doubleValue() >= 1) {
            return (long) tokens.doubleValue();
        }
        throw invalid(role, "maxTokens must be a number of at least 1, written without commas");
    }

    private static Provider checkedProvider(Role role, @Nullable Object value) {
        return Provider.find(String.valueOf(value))
                .orElseThrow(() -> invalid(role, "provider must be claude or codex"));
    }

    private static String checkedModel(Role role, @Nullable Object value) {
        if (value instanceof String name && name.matches("\\p{Graph}{1,200}")) {
            return name;
        }
        throw invalid(role, "model must be a model's name, such as opus");
    }

    private static Refusal invalid(Role role, String problem) {
        return Refusal.invalid(
                projectFile(role) + " cannot be used: " + problem + ". Commit a fix to the base branch, then retry.");
    }
}
