package dev.sagan.compute.slurm;

import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.BackendContract;
import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.Backends;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobFailure;
import dev.sagan.compute.JobPlacing;
import dev.sagan.compute.backend.Backend;
import dev.sagan.experiments.Experiment;
import dev.sagan.testing.Sshd;
import dev.sagan.workflow.Controls;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real Slurm, through real ssh. */
class SlurmSystem extends BackendContract {
    @TempDir
    static Path machines;

    private static TestCluster cluster;
    private static Sshd login;

    @BeforeAll
    static void startCluster() throws IOException {
        cluster = new TestCluster(machines.resolve("slurm"));
        login = new Sshd(machines.resolve("login"), Map.of("PATH", cluster.path()));
    }

    @AfterAll
    static void stopCluster() throws IOException {
        login.close();
        cluster.close();
    }

    @BeforeEach
    void addBackend() {
        configure("main", null);
    }

    @Override
    protected String backend() {
        return "cluster";
    }

    @Override
    protected void assertReleased(Experiment experiment) {
        assertThat(cluster.run("squeue --noheader")).isEmpty();
    }

    @Test
    void probesTheClusterAndItsOptions() throws IOException {
        Backends backends = service(Backends.class);
        assertThat(backends.probe(configure("main", null)).summary())
                .contains("slurm", "GB free in my jobs", "GPU types: h100");
        assertThat(check()).contains("GPU types: h100");
        assertThatThrownBy(() -> backends.probe(configure("mian", null))).hasMessageContaining("nvalid partition");
    }

    @Test
    void waitsItsTurnThenRunsWithItsGpusAndSetUpLinesAndAgainIfPreempted() throws IOException {
        configure("main", "cd /; export FROM_SETUP=\"it's set\"", "--comment=for the lab");
        String other = cluster.run("sbatch --parsable --gres=gpu:2 --wrap='sleep 600'");
        Experiment experiment = start("""
                gpuType: H100
                gpuCount: 2
                maxMinutes: 10
                command: |
                  if mkdir "$SAGAN_CACHE/once"; then echo working; sleep 600; fi
                  echo "$CUDA_VISIBLE_DEVICES $SLURM_JOB_ACCOUNT $FROM_SETUP" > seen.txt
                outputs: [seen.txt]
                """);
        awaitNotice(experiment, "Resources");
        assertThat(Lab.jobs(experiment).getFirst().startedAt()).isNull();
        cluster.run("scancel " + other);
        Job job = awaitLog(experiment, "working");
        String limit = "squeue --noheader --format='%l %k' --name=" + Sbatch.name(job);
        assertThat(cluster.run(limit)).isEqualTo("40:00 for the lab");
        service(JobPlacing.class).extend(job, Duration.ofMinutes(5));
        Lab.until(() -> cluster.run(limit).startsWith("45:00"));

        cluster.run("sbatch --partition=urgent --cpus-per-task=4 --wrap=true");

        assertThat(Lab.output(Lab.settled(experiment), "seen.txt")).isEqualTo("0,1 lab it's set\n");
        assertThat(Lab.jobs(experiment)).hasSize(2);
        assertThat(Lab.jobs(experiment).getFirst().failure().kind()).isEqualTo(JobFailure.Kind.PREEMPTED);
    }

    @Test
    void saysWhyAJobCannotStart() {
        String secret = allowSecret();
        Experiment tooMany = start("command: 'true'\ngpuCount: 3\nsecrets: " + secret);
        Experiment unknown = start("command: 'true'\ngpuType: A100");
        assertThat(cause(tooMany)).contains("Slurm refused the job");
        assertThat(secretsOf(tooMany)).isEmptyFile();
        assertThat(cause(unknown)).contains("use one of: h100");

        configure("main", "no-such-module load cuda");
        Experiment unready = start("command: 'true'\nsecrets: " + secret);
        assertThat(cause(unready)).contains("set-up lines", "no-such-module");
        assertThat(secretsOf(unready)).doesNotExist();

        configure("short", null);
        Experiment tooLong = start("command: 'true'");
        awaitNotice(tooLong, "PartitionTimeLimit. It will never start");
        service(Controls.class).cancel(tooLong.id(), Lab.OWNER, null);
        assertReleased(Lab.settled(tooLong));
    }

    @Test
    void findsAJobWhoseSubmissionSeemedToFailAndNamesAFailedNode() throws IOException {
        cluster.replace("sbatch", "real \"$@\" >/dev/null; echo 'Socket timed out on send/recv operation' >&2; exit 1");
        try {
            Experiment experiment =
                    start("command: echo saved > early.txt; echo working; sleep 600\noutputs: early.txt");
            Job job = awaitLog(experiment, "working");
            assertThat(cluster.run("squeue --noheader --states=all --name=" + Sbatch.name(job)))
                    .hasLineCount(1);

            cluster.run(
                    "scontrol update NodeName=n1 State=DOWN Reason=test && scontrol update NodeName=n1 State=RESUME");

            assertThat(cause(experiment)).contains("its node failed");
            assertThat(Lab.output(experiment, "early.txt")).isEqualTo("saved\n");
        } finally {
            cluster.restore("sbatch");
        }
    }

    /** Scripts play a Slurm that has forgotten the job, and replay what a real sacct said of five jobs. */
    @Test
    void asksTheAccountingAboutAJobThatSlurmHasForgotten() throws IOException {
        Experiment experiment = Lab.settled(start("command: exit 3"));
        Job job = Lab.jobs(experiment).getFirst();
        Backend backend =
                service(SlurmBackends.class).open(service(Backends.class).get(backend()));
        cluster.replace("squeue", "true");
        try {
            assertThat(backend.inspect(job)).isEqualTo(Backend.Liveness.ENDED);
            cluster.replace("sacct", "echo 'another|PREEMPTED'; echo '" + Sbatch.name(job) + "|OUT_OF_MEMORY'");
            assertThat(backend.explain(job).orElseThrow()).contains("ran out of memory");

            List<String> said = new ArrayList<>();
            for (String line : Files.readAllLines(Path.of("src/test/resources/slurm/sacct-22.05.txt"))) {
                cluster.replace("sacct", "echo '" + line.replaceFirst("[^|]+", Sbatch.name(job)) + "'");
                said.add(backend.explain(job).orElse("").replaceFirst("Slurm job \\d+ ", ""));
            }
            assertThat(said)
                    .containsExactly("", "", "was cancelled.", "was pre-empted.", "ended because its node failed.");

            cluster.replace("squeue", "echo 'Unable to contact slurm controller' >&2; exit 1");
            assertThatThrownBy(() -> backend.inspect(job)).hasMessageContaining("Unable to contact");
        } finally {
            cluster.restore("squeue");
            cluster.restore("sacct");
        }
    }

    private static Path secretsOf(Experiment experiment) {
        return login.home()
                .resolve("my jobs/jobs/" + Lab.jobs(experiment).getFirst().id() + "/secrets");
    }

    private static String cause(Experiment experiment) {
        return Lab.settled(experiment).progress().blocker().cause();
    }

    private BackendSettings configure(String partition, String setup, String... options) {
        var config = new BackendConfig.Slurm(
                Sshd.HOST, "my jobs", login.clientConfig().toString(), partition, "lab", List.of(options), setup);
        return service(Backends.class).save(backend(), config, 4);
    }
}
