package dev.sagan.compute;

import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sagan.artifacts.Artifact;
import dev.sagan.artifacts.ArtifactStatus;
import dev.sagan.cli.TestShell;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.projects.NamedSecrets;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.Projects;
import dev.sagan.testing.TestRepository;
import dev.sagan.tracking.MetricRuns;
import dev.sagan.tracking.RunQuery;
import dev.sagan.workflow.Controls;
import dev.sagan.workflow.Lab;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a plan can count on, wherever it runs. Each kind of back end has a subclass. */
public abstract class BackendContract {
    private static final String AWKWARD = "out/-it's \"$(a)\" 100%! \\n*.txt";

    private static final String SECRET = "it's $(a) secret\nof two lines";

    @TempDir
    protected Path folder;

    protected TestRepository repository;

    /** The name of a back end of the shared server. */
    protected abstract String backend();

    /** More keys that each job needs there, one to a line, such as {@code gpuCount: 0}. */
    protected String machineKeys() {
        return "";
    }

    /** Called when an experiment's jobs have ended, to check that they hold nothing that they should not. */
    protected void assertReleased(Experiment experiment) throws Exception {}

    @BeforeEach
    void createRepository() {
        repository = TestRepository.create(folder.resolve("repo"));
    }

    @Test
    void carriesCodeInputsSecretsAndOutputsOfAnyName() throws Exception {
        repository.write("name.txt", AWKWARD).commit();
        repository.write("data/words.txt", "from the input\n");

        String secret = allowSecret();
        Experiment experiment = Lab.settled(start("""
                secrets: [KEY]
                name: first
                inputs: {words: data/words.txt}
                command: |
                  test -d "$SAGAN_CACHE"
                  mkdir out; cp "$SAGAN_INPUTS/words" "$(cat name.txt)"
                  head -c 300000 /dev/urandom > out/noise.bin; cksum < out/noise.bin > out/noise.sum
                  printf %s "$KEY" | wc -c > out/secret.size; echo "<$KEY>"; test ! -e ../secrets
                outputs: [out]
                """.replace("KEY", secret), """
                name: second
                needs: first
                command: cksum < "$SAGAN_INPUTS/first/out/noise.bin" > again.sum
                outputs: [again.sum]
                """));

        assertThat(experiment.status()).as("%s", experiment.progress()).isEqualTo(Status.AWAITING_PROMOTION);
        assertThat(Lab.output(experiment, AWKWARD)).isEqualTo("from the input\n");
        assertThat(Lab.output(experiment, "out/secret.size").strip()).isEqualTo(String.valueOf(SECRET.length()));
        assertThat(service(JobLogs.class)
                        .read(Lab.jobs(experiment).getFirst().id(), 0)
                        .text())
                .contains("<" + "*".repeat(SECRET.length()) + ">");
        assertThat(Lab.output(experiment, "again.sum")).isEqualTo(Lab.output(experiment, "out/noise.sum"));
        assertThat(Lab.artifacts(experiment)).extracting(Artifact::status).containsOnly(ArtifactStatus.VERIFIED);
        assertThat(Lab.jobs(experiment)).extracting(Job::backend).containsExactly(backend(), backend());
        assertReleased(experiment);
    }

    @Test
    void keepsWhatAFailedJobWroteFollowsNoLinkAndRetriesFromItsCheckpoint() throws Exception {
        Experiment experiment = Lab.settled(start("""
                command: |
                  if [ -e step ]; then echo whole > part.txt; cp step link.txt; echo "from step $(cat step)"; exit; fi
                  echo 41 > step; echo half > part.txt; ln -s README.md link.txt; echo "out of widgets" >&2; exit 3
                checkpoints: [step]
                outputs: [part.txt, link.txt]
                """));

        assertThat(experiment.progress().blocker().cause()).contains("exited with code 3");
        assertThat(experiment.progress().blocker().evidence()).contains("out of widgets");
        assertThat(Lab.output(experiment, "part.txt")).isEqualTo("half\n");
        assertThat(Lab.artifacts(experiment))
                .extracting(Artifact::path, Artifact::status, Artifact::bytes)
                .containsExactlyInAnyOrder(
                        tuple("part.txt", ArtifactStatus.PARTIAL, 5L), tuple("link.txt", ArtifactStatus.UNUSABLE, 0L));

        shell().run("retry", String.valueOf(experiment.number())).succeeded();

        assertThat(Lab.jobs(Lab.settled(experiment)))
                .extracting(Job::state)
                .containsExactly(JobState.FAILED, JobState.SUCCEEDED);
        assertThat(service(JobLogs.class)
                        .read(Lab.jobs(experiment).getLast().id(), 0)
                        .text())
                .contains("from step 41");
        assertReleased(experiment);
    }

    @Test
    void endsAJobAtItsDeadline() throws Exception {
        Experiment experiment = Lab.settled(start("command: sleep 600\nmaxMinutes: 0.02"));

        assertThat(experiment.progress().blocker().cause()).contains("passed its deadline");
        assertReleased(experiment);
    }

    @Test
    void showsTheLogAndMetricsOfARunningJobAndCancelsIt() throws Exception {
        Experiment experiment = start("""
                command: |
                  echo saved > early.txt; printf '{"loss": 2}\\n{"loss": 1}' >> "$SAGAN_METRICS_FILE"; echo working; sleep 600
                outputs: [early.txt]
                """);
        awaitLog(experiment, "working");
        awaitLoss(experiment, 2);

        service(Controls.class).cancel(experiment.id(), Lab.OWNER, null);

        assertThat(Lab.jobs(Lab.settled(experiment))).extracting(Job::state).containsExactly(JobState.CANCELLED);
        assertThat(Lab.output(experiment, "early.txt")).isEqualTo("saved\n");
        awaitLoss(experiment, 1);
        assertReleased(experiment);
    }

    private static void awaitLoss(Experiment experiment, double loss) {
        Lab.until(() -> service(MetricRuns.class)
                        .list(experiment.id(), RunQuery.newest("metrics.loss = " + loss, 1, 0))
                        .size()
                == 1);
    }

    /** Proposes and approves a plan of these jobs, each on the back end. */
    protected Experiment start(String... jobs) {
        return Lab.approve(propose(jobs));
    }

    protected Experiment propose(String... jobs) {
        String compute = Arrays.stream(jobs)
                .map(job -> "- backend: " + backend() + "\n" + (job.strip() + "\n" + machineKeys()).indent(2))
                .collect(Collectors.joining());
        return Lab.propose(Lab.plan(compute), repository);
    }

    /** Sets a secret that the repository's project allows, and returns its name. */
    protected String allowSecret() {
        String name = "KEY_" + UUID.randomUUID().toString().substring(0, 8);
        UUID project = service(Projects.class)
                .create(name, null, null, ProjectSettings.of(repository.folder().toString(), null, null))
                .id();
        service(NamedSecrets.class).set(name, SECRET);
        service(NamedSecrets.class).allow(name, project);
        return name;
    }

    /** What {@code sagan backend check} prints. */
    protected String check() {
        return shell().run("backend", "check", backend()).succeeded().out();
    }

    protected TestShell shell() {
        return TestShell.onSharedServer(folder);
    }

    /** Waits for a running job whose log has this text. */
    protected static Job awaitLog(Experiment experiment, String text) {
        Lab.until(() -> Lab.jobs(experiment).stream().anyMatch(job -> hasLogged(job, text)));
        return Lab.jobs(experiment).getLast();
    }

    protected static void awaitNotice(Experiment experiment, String text) {
        Lab.until(() -> Lab.jobs(experiment).stream()
                .anyMatch(job -> String.valueOf(job.placing().notice()).contains(text)));
    }

    private static boolean hasLogged(Job job, String text) {
        return job.state() == JobState.RUNNING
                && service(JobLogs.class).read(job.id(), 0).text().contains(text);
    }
}
