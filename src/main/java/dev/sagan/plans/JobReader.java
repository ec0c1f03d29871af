package dev.sagan.plans;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the jobs of a plan's {@code compute} and {@code runpod-spec} blocks, which together make one list. */
final class JobReader {
    static final String LOCAL = "local";
    static final String RUNPOD = "runpod";

    private static final List<String> KEYS = Stream.concat(
                    Stream.of(
                            "command",
                            "name",
                            "backend",
                            "outputs",
                            "inputs",
                            "matrix",
                            "needs",
                            "when",
                            "env",
                            "checkpoints",
                            "upload",
                            "secrets",
                            "estimatedMinutes",
                            "maxMinutes",
                            "estimatedApiUsd",
                            "dockerArgs"),
                    MachineReader.KEYS.stream())
            .toList();
    private static final Pattern FOLDER_NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.-]{0,63}");
    private static final Pattern SHELL_VARIABLE = Pattern.compile("\\$\\{?([A-Za-z_]\\w*)");
    private static final Duration LEAST_DEFAULT_DEADLINE = Duration.ofMinutes(30);
    private static final Duration DEADLINE_WITHOUT_ESTIMATE = Duration.ofDays(1);
    private static final long MINUTES_IN_A_YEAR = Duration.ofDays(365).toMinutes();

    /** @param complete false when an error hides some of the jobs */
    record Jobs(List<JobEntry> entries, boolean complete, Requirements requirements) {
        static final Jobs UNKNOWN = new Jobs(List.of(), false, Requirements.NONE);

        List<JobSpec> expand() {
            return entries.stream().flatMap(entry -> entry.expand().stream()).toList();
        }

        /** The jobs that may write a file which matches. */
        List<JobEntry> mayWrite(OutputPattern data) {
            return entries.stream()
                    .filter(entry -> !entry.outputsKnown()
                            || entry.template().outputs().stream().anyMatch(output -> Overlap.isPossible(data, output)))
                    .toList();
        }
    }

    private final Problems problems;
    private final References names = new References("job");
    private final List<Requirements.Mention> backendMentions = new ArrayList<>();
    private final List<Requirements.Mention> inputMentions = new ArrayList<>();
    private final List<Requirements.Mention> secretMentions = new ArrayList<>();

    private JobReader(Problems problems) {
        this.problems = problems;
    }

    static Jobs read(List<Block> blocks, Problems problems) {
        JobReader reader = new JobReader(problems);
        List<JobEntry> entries = new ArrayList<>();
        boolean complete = !blocks.isEmpty();
        for (Block block : blocks) {
            Optional<Value> root = BlockParser.parse(block, problems);
            List<Value> items = root.map(Value::items).orElse(List.of());
            if (root.isPresent() && items.isEmpty()) {
                problems.error(block.line(), "This block lists no job. Add one, such as `command: python train.py`.");
            }
            complete &= !items.isEmpty() && items.stream().allMatch(Value::isMap);
            boolean numbered = blocks.size() > 1 || root.filter(Value::isList).isPresent();
            for (Value item : items) {
                if (item.isMap()) {
                    entries.add(reader.job(item, block.kind(), numbered ? "job-" + (entries.size() + 1) : "job"));
                } else {
                    item.error("A job is a map of keys to values, such as `command: python train.py`.");
                }
            }
        }
        if (complete) {
            reader.names.check();
        }
        return new Jobs(
                entries,
                complete,
                new Requirements(reader.backendMentions, reader.inputMentions, reader.secretMentions));
    }

    private JobEntry job(Value item, Block.Kind kind, String defaultName) {
        Fields fields = new Fields(item, KEYS);
        String name = fields.text("name").orElse(defaultName);
        checkFolderName("a job", name, fields.optional("name").orElse(item));
        names.declare(name, fields.optional("name").orElse(item));
        String backend = backend(fields, kind);
        backendMentions.add(new Requirements.Mention(
                backend, fields.optional("backend").orElse(item).line()));
        Matrix matrix = fields.optional("matrix").map(Matrix::read).orElse(Matrix.NONE);
        Map<String, String> env = env(fields, matrix);
        List<String> needs = fields.optional("needs").map(names::refer).orElse(List.of());

        int errorsBefore = problems.errorCount();
        List<OutputPattern> outputs = patterns(fields, "outputs", matrix, env);
        boolean outputsKnown = problems.errorCount() == errorsBefore && !fields.isMisspelt("outputs");
        if (outputsKnown && outputs.isEmpty()) {
            item.warning("Job `" + name
                    + "` declares no `outputs`, so only its log is kept. List the files that it writes.");
        }
        if (backend.equals(RUNPOD)) {
            fields.required(
                    "estimatedMinutes", "A job that costs money needs an estimate, such as `estimatedMinutes: 60`.");
        }
        Duration estimate =
                fields.optional("estimatedMinutes").flatMap(JobReader::minutes).orElse(null);
        double apiUsd = fields.optional("estimatedApiUsd")
                .flatMap(value -> value.number(usd -> usd >= 0, "a number of dollars, 0 or more"))
                .orElse(0.0);
        JobSpec template = new JobSpec(
                name,
                null,
                Map.of(),
                backend,
                command(fields),
                env,
                outputs,
                inputs(fields, needs),
                needs,
                patterns(fields, "checkpoints", matrix, env),
                secrets(fields, matrix, env),
                estimate,
                deadline(fields, estimate),
                MachineReader.read(fields, backend).orElse(null),
                item.line(),
                Upload.read(fields, outputs, outputsKnown));
        return new JobEntry(
                template,
                matrix,
                outputsKnown,
                BigDecimal.valueOf(apiUsd),
                fields.optional("when").orElse(null));
    }

    private static String backend(Fields fields, Block.Kind kind) {
        if (kind == Block.Kind.RUNPOD_SPEC) {
            if (!fields.text("backend").orElse(RUNPOD).equals(RUNPOD)) {
                fields.refuse(
                        "backend", "in a `runpod-spec` block, which always means `runpod`. Use a `compute` block.");
            }
            return RUNPOD;
        }
        String backend = fields.text("backend").orElse(LOCAL);
        fields.optional("backend")
                .ifPresent(value -> Spelling.nearest(backend, List.of(LOCAL, RUNPOD))
                        .filter(usual -> !usual.equals(backend))
                        .ifPresent(usual -> value.warning("This job runs only on a server with a back end named `"
                                + backend + "`. Did you mean `" + usual + "`?")));
        return backend;
    }

    private static String command(Fields fields) {
        if (fields.optional("command").isPresent()) {
            fields.refuse("dockerArgs", "beside `command`: they are two names for one thing. Keep one.");
        }
        return fields.optional("command")
                .or(() -> fields.optional("dockerArgs"))
                .or(() -> fields.isMisspelt("dockerArgs")
                        ? Optional.empty()
                        : fields.required("command", "Add the shell command to run."))
                .flatMap(Commands::read)
                .orElse("");
    }

    private static Map<String, String> env(Fields fields, Matrix matrix) {
        Map<String, String> env = new LinkedHashMap<>();
        fields.entries("env", "{SEED: 42}").forEach((name, value) -> {
            Matrix.checkVariableName(name, value);
            if (matrix.variables().contains(name)) {
                value.error("`" + name + "` is set by both `env` and `matrix`. Keep one.");
            }
            value.textOrEmpty().ifPresent(text -> env.put(name, text));
        });
        fields.text("wandbProject").ifPresent(project -> {
            int slash = project.indexOf('/');
            if (slash > 0) {
                env.putIfAbsent("WANDB_ENTITY", project.substring(0, slash));
            }
            env.putIfAbsent("WANDB_PROJECT", project.substring(slash + 1));
        });
        return env;
    }

    private static List<OutputPattern> patterns(Fields fields, String key, Matrix matrix, Map<String, String> env) {
        Set<OutputPattern> patterns = new LinkedHashSet<>();
        for (Value item : fields.optional(key).map(Value::items).orElse(List.of())) {
            item.pattern().ifPresent(pattern -> {
                patterns.add(pattern);
                SHELL_VARIABLE
                        .matcher(pattern.text())
                        .results()
                        .map(match -> match.group(1))
                        .filter(name ->
                                matrix.variables().contains(name) || env.containsKey(name) || name.startsWith("SAGAN_"))
                        .forEach(name -> item.error(
                                "Variables are not expanded in `" + key + "`. Write `*` in place of `$" + name + "`."));
            });
        }
        return List.copyOf(patterns);
    }

    private List<String> secrets(Fields fields, Matrix matrix, Map<String, String> env) {
        Set<String> secrets = new LinkedHashSet<>();
        for (Value item : fields.optional("secrets").map(Value::items).orElse(List.of())) {
            item.text().ifPresent(name -> {
                int errorsBefore = problems.errorCount();
                Matrix.checkVariableName(name, item);
                if (env.containsKey(name) || matrix.variables().contains(name)) {
                    item.error("`" + name + "` is both a secret and a variable of `env` or `matrix`. Keep one.");
                }
                if (problems.errorCount() == errorsBefore && secrets.add(name)) {
                    secretMentions.add(new Requirements.Mention(name, item.line()));
                }
            });
        }
        return List.copyOf(secrets);
    }

    private Map<String, String> inputs(Fields fields, List<String> needs) {
        Map<String, String> inputs = new LinkedHashMap<>();
        References inputNames = new References("input");
        fields.entries("inputs", "{prompts: data/prompts.csv}").forEach((name, value) -> {
            checkFolderName("an input", name, value);
            inputNames.declare(name, value);
            if (needs.stream().anyMatch(name::equalsIgnoreCase)) {
                value.error("The input `" + name + "` and the needed job of that name would share `$SAGAN_INPUTS/"
                        + name + "`. Rename one.");
            }
            source(value).ifPresent(path -> {
                inputs.put(name, path);
                inputMentions.add(new Requirements.Mention(path, value.line()));
            });
        });
        return inputs;
    }

    private static Optional<String> source(Value value) {
        // Without quotes, YAML reads `#157/job/path` as a comment.
        boolean bareReference = value.written().isEmpty() && value.restOfLine().matches("\\h*#\\d+/.*");
        return (bareReference ? Optional.of(value.restOfLine().strip()) : value.text()).flatMap(path -> {
            if (path.chars().anyMatch(Character::isISOControl)) {
                return value.refuse(
                        "A path cannot hold a line break or a control character. Give each input its own name.");
            }
            try {
                InputSource.of(path);
                return Optional.of(path);
            } catch (IllegalArgumentException e) {
                return value.refuse(String.valueOf(e.getMessage()));
            }
        });
    }

    private static Duration deadline(Fields fields, @Nullable Duration estimate) {
        Optional<Duration> written = fields.optional("maxMinutes").flatMap(JobReader::minutes);
        if (estimate == null) {
            return written.orElse(DEADLINE_WITHOUT_ESTIMATE);
        }
        if (written.isPresent() && written.get().compareTo(estimate) < 0) {
            fields.optional("maxMinutes")
                    .ifPresent(
                            value -> value.warning(
                                    "`maxMinutes` is below `estimatedMinutes`, so the job is likely to be stopped before it ends."));
        }
        return written.orElse(Collections.max(List.of(estimate.multipliedBy(2), LEAST_DEFAULT_DEADLINE)));
    }

    private static Optional<Duration> minutes(Value value) {
        return value.number(
                        minutes -> minutes > 0 && minutes <= MINUTES_IN_A_YEAR,
                        "a positive number of minutes, up to a year")
                .map(minutes -> Duration.ofMillis(Math.max(1, Math.round(minutes * 60_000))));
    }

    private static void checkFolderName(String what, String name, Value where) {
        if (!FOLDER_NAME.matcher(name).matches()) {
            where.error("`" + name + "` cannot name " + what + ", because it becomes a folder's name. "
                    + "Use up to 64 of A-Z, a-z, 0-9, `_`, `-` and `.`, starting with a letter or digit.");
        }
    }
}
