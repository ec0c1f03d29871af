package dev.sagan.agents;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.process.Sandbox;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import dev.sagan.projects.GitRepository;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Starts each step of a run, supervised and in the sandbox. Whatever the owner can fix is thrown as a {@link Refusal}. */
@Component
class StepLauncher {
    static final Duration SETUP_LIMIT = Duration.ofHours(1);

    private static final Duration SAVE_LIMIT = Duration.ofMinutes(10);

    // The command gets the shell that it gets in a job. What it leaves is not the agent's work, so git passes over it.
    private static final String SETUP = """
            exec 2>&1
            if command -v bash >/dev/null; then bash -e -o pipefail -c "$1"; else /bin/sh -e -c "$1"; fi || exit
            mkdir -p .git/info
            git ls-files -z --others --exclude-standard --directory --no-empty-directory |
                tr '\\0' '\\n' | sed 's/[][*?\\\\ ]/\\\\&/g; s|^|/|' >.git/info/left-by-setup
            cat .git/info/left-by-setup >>.git/info/exclude
            """;

    // The lock can only be that of a git that was stopped along with the agent.
    private static final String SAVE = """
            exec 2>&1
            set -e
            rm -f .git/index.lock
            git add --all
            git diff --cached --quiet || git -c core.hooksPath=/dev/null commit --quiet --no-gpg-sign --message="$3"
            test "$(git rev-parse HEAD)" != "$1" || exit 0
            git merge-base --is-ancestor "$1" HEAD || { echo "its commits do not descend from $1"; exit 1; }
            git bundle create "$2" "$1..HEAD"
            """;

    private final SaganHome home;
    private final Sandbox sandbox;
    private final RunNetwork network;
    private final Projects projects;
    private final Preflight preflight;
    private final UnfinishedWork unfinished;
    private final ProgramLaunches programs;
    private final RunStore store;

    StepLauncher(
            SaganHome home,
            Sandbox sandbox,
            RunNetwork network,
            Projects projects,
            Preflight preflight,
            UnfinishedWork unfinished,
            ProgramLaunches programs,
            RunStore store) {
        this.home = home;
        this.sandbox = sandbox;
        this.network = network;
        this.projects = projects;
        this.preflight = preflight;
        this.unfinished = unfinished;
        this.programs = programs;
        this.store = store;
    }

    /** The paths and the environment are what the step has beyond those that all steps share. */
    record Launch(List<String> command, Duration limit, Sandbox.Access access, Map<String, String> environment) {}

    void start(AgentRunsRecord row, Step step, RunFolder folder) throws IOException {
        AgentRun run = AgentRun.of(row);
        Project project = run.isClosedBook() ? null : projects.get(run.projectId());
        preflight.requireNoLoginIn(step == Step.SAVE ? List.of() : List.of(row.getReadOnlyFolders()));
        Launch launch = switch (step) {
            case SETUP -> setup(run, row.getSetupCommand(), project, folder);
            case AGENT -> programs.of(row, project, folder);
            case SAVE -> save(run, folder);
        };
        Path cache = PrivateFiles.createDirectories(
                project == null ? folder.root().resolve("cache") : home.sandboxCache(project.id()));
        List<Path> work = List.of(folder.cloneFolder(), cache);
        // Held by the sandbox, not by a choice of tools: Codex reads through a shell.
        boolean onlyReads = step == Step.AGENT && !run.role().mayWrite();
        Sandbox.Access access = new Sandbox.Access(
                concat(
                        concat(onlyReads ? List.of() : work, List.of(folder.home())),
                        launch.access().writable()),
                concat(
                        Stream.of(row.getReadOnlyFolders()).map(Path::of).toList(),
                        launch.access().readOnly()),
                concat(onlyReads ? work : List.of(), launch.access().given()),
                RunNetwork.bridge(row, step, folder).orElse(null));
        Map<String, String> environment = new HashMap<>(sandbox.environment(access, folder.home()));
        environment.put("SAGAN_CACHE", cache.toString());
        for (String who : List.of("AUTHOR", "COMMITTER")) {
            environment.put("GIT_" + who + "_NAME", "Sagan " + run.role().code());
            environment.put("GIT_" + who + "_EMAIL", "agent@sagan.invalid");
        }
        environment.putAll(launch.environment());
        List<String> command =
                concat(shell(Outfit.IN_FOLDER, folder.cloneFolder().toString()), launch.command());
        store.update(run.id(), locked -> locked.setStopSentAt(null));
        network.open(row, step, folder);
        folder.process(step).start(sandbox.wrap(access, command), environment, launch.limit());
    }

    private Launch setup(AgentRun run, @Nullable String setupCommand, @Nullable Project project, RunFolder folder)
            throws IOException {
        if (project == null) {
            preflight.requireForClosedBook(run);
            PrivateFiles.deleteTree(folder.root());
            PrivateFiles.createDirectories(folder.home());
            PrivateFiles.createDirectories(folder.cloneFolder());
            return new Launch(shell(":"), SETUP_LIMIT, new Sandbox.Access(List.of(), List.of()), Map.of());
        }
        GitRepository repository = project.repository();
        preflight.require(run, project);
        PrivateFiles.deleteTree(folder.root());
        PrivateFiles.createDirectories(folder.home());
        repository.copyTo(
                folder.cloneFolder(),
                unfinished.takeOver(run, repository),
                requireNonNullElse(run.branchName(), "sagan"));
        if (setupCommand != null) {
            store.log(run.id(), "Running the project's setup command.");
        }
        return new Launch(
                shell(SETUP, requireNonNullElse(setupCommand, ":")),
                SETUP_LIMIT,
                new Sandbox.Access(List.of(), List.of()),
                Map.of());
    }

    private static Launch save(AgentRun run, RunFolder folder) throws IOException {
        PrivateFiles.createDirectories(folder.outbox());
        // A kept clone has outlived its home.
        PrivateFiles.createDirectories(folder.home());
        String message = "Save the " + run.role().code() + "'s uncommitted changes";
        return new Launch(
                shell(SAVE, run.commit(), folder.bundle().toString(), message),
                SAVE_LIMIT,
                new Sandbox.Access(List.of(folder.outbox()), List.of()),
                Map.of());
    }

    private static List<String> shell(String script, String... arguments) {
        return concat(List.of("/bin/sh", "-c", script, "sh"), List.of(arguments));
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
