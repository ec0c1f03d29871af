package dev.sagan.compute.ssh;

import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.BackendContract;
import dev.sagan.compute.Backends;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobState;
import dev.sagan.compute.backend.Backend;
import dev.sagan.compute.backend.BackendFactory;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.testing.Sshd;
import dev.sagan.workflow.Controls;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real sshd. Scripts play nvidia-smi, and df on a full disk. */
class SshSystem extends BackendContract {
    private static final String NAME = "box";

    @TempDir
    static Path machine;

    private static Sshd sshd;

    @BeforeAll
    static void startMachine() throws IOException {
        Path tools = Files.createDirectory(machine.resolve("bin"));
        play("nvidia-smi", "echo '0, NVIDIA L4'; echo '1, NVIDIA L4'");
        sshd = new Sshd(machine, Map.of("PATH", tools + ":/usr/bin:/bin"));
        Files.writeString(sshd.home().resolve(".bashrc"), "echo 'Welcome to the lab'\n");
        service(Backends.class).save(NAME, config(sshd.clientConfig()), 4);
    }

    @AfterAll
    static void stopMachine() {
        sshd.close();
    }

    @Override
    protected String backend() {
        return NAME;
    }

    @Override
    protected void assertReleased(Experiment experiment) {
        for (Job job : Lab.jobs(experiment)) {
            Lab.until(() -> Files.exists(directory(job)) != (job.state() == JobState.SUCCEEDED));
        }
    }

    @Test
    void probesTheMachineAndSaysWhatKeepsItOut() throws IOException {
        BackendFactory.Probe probe = probe(Files.readString(sshd.clientConfig()));
        assertThat(probe.summary()).contains("Linux", "GB free in ~/my jobs", "2 GPUs (NVIDIA L4)");
        assertThat(probe.gpus()).containsExactly("0", "1");
        assertThat(check()).contains("2 GPUs (NVIDIA L4)", "--gpus");

        assertThatThrownBy(() -> probe("HostKeyAlias stranger\n" + Files.readString(sshd.clientConfig())))
                .hasMessageContainingAll("Could not reach lab-box", "Host key verification failed", "without asking");
    }

    @Test
    void usesTheConnectionThatTheOwnerOpened() throws IOException {
        Path socket = machine.resolve("shared");
        Process opened = new ProcessBuilder(
                        "ssh", "-F", sshd.clientConfig().toString(), "-MN", "-S", socket.toString(), Sshd.HOST)
                .start();
        try {
            Lab.until(() -> Files.exists(socket));
            String cannotLogIn = "PubkeyAuthentication no\n" + Files.readString(sshd.clientConfig());
            assertThatThrownBy(() -> probe(cannotLogIn)).hasMessageContaining("Permission denied");
            assertThat(probe("ControlPath " + socket + "\n" + cannotLogIn).gpus())
                    .hasSize(2);
        } finally {
            opened.destroy();
        }
    }

    @Test
    void goesOnWhileTheConnectionIsLost() throws IOException {
        Path gate = folder.resolve("gate");
        Experiment experiment = start("""
                gpuCount: 1
                command: echo working; until [ -e '%s' ]; do sleep 0.1; done; echo "$CUDA_VISIBLE_DEVICES" > gpu.txt
                outputs: [gpu.txt]
                """.formatted(gate));
        Job job = awaitLog(experiment, "working");

        sshd.close();
        try {
            awaitNotice(experiment, "cannot reach");
            Files.createFile(gate);
            Lab.until(() -> Files.exists(directory(job).resolve("exit")));
            assertThat(Lab.jobs(experiment)).extracting(Job::state).containsExactly(JobState.RUNNING);
        } finally {
            sshd.start();
        }

        assertThat(Lab.output(Lab.settled(experiment), "gpu.txt")).isEqualTo("1\n");
        assertThat(Lab.jobs(experiment)).extracting(Job::state).containsExactly(JobState.SUCCEEDED);
    }

    @Test
    void killsEveryProcessAndNeverStartsAgain() throws IOException {
        Experiment experiment = start("""
                command: setsid sleep 600 & echo $! >> child.txt; echo working; sleep 600
                outputs: [child.txt]
                """);
        Job job = awaitLog(experiment, "working");
        Backend backend =
                service(SshBackends.class).open(service(Backends.class).get(NAME));

        backend.kill(job);
        backend.start(job, () -> {});

        assertThat(Lab.settled(experiment).progress().blocker().cause()).contains("ended with no exit code");
        long child = Long.parseLong(Lab.output(experiment, "child.txt").strip());
        assertThat(ProcessHandle.of(child).flatMap(process -> process.info().commandLine()))
                .isEmpty();
    }

    @Test
    void sendsNothingToAFullDisk() throws IOException {
        Path df = play("df", "echo '/dev/sda1 1000 999 1 100% /'");
        try {
            Experiment experiment = Lab.settled(start("command: echo never"));

            assertThat(experiment.progress().blocker().cause()).contains("0 MB free", "Make room there");
            assertThat(directory(Lab.jobs(experiment).getFirst()).resolve("source.tar"))
                    .doesNotExist();
        } finally {
            Files.delete(df);
        }
    }

    @Test
    void aCancelWhileStagingSendsNoMoreAndLeavesNothing() throws IOException {
        Path received = folder.resolve("received");
        Path head = play("head", "/usr/bin/head \"$@\" | tee -a '" + received + "'");
        Experiment experiment = cancelWhileHeld("df", "*", "secrets: " + allowSecret() + "\ncommand: echo never");
        Files.delete(head);

        Job job = Lab.jobs(experiment).getFirst();
        assertThat(job.state()).isEqualTo(JobState.CANCELLED);
        assertThat(job.startedAt()).isNull();
        assertThat(received).doesNotExist();
        Lab.until(() -> Files.notExists(directory(job)));
    }

    @Test
    void aCancelWhileCollectingLosesNoOutput() throws IOException {
        Experiment experiment = cancelWhileHeld("tail", "*out.txt", "command: echo 7 > out.txt\noutputs: out.txt");

        assertThat(experiment.status()).isEqualTo(Status.CANCELLED);
        assertThat(Lab.output(experiment, "out.txt")).isEqualTo("7\n");
        assertReleased(experiment);
    }

    /** Cancels while the machine's program, called with such arguments, is kept from going on. */
    private Experiment cancelWhileHeld(String program, String arguments, String job) throws IOException {
        Path held = folder.resolve("held");
        Path script = play(program, """
                case "$*" in %s) : > '%s'; until [ -e '%2$s.no-more' ]; do sleep 0.1; done ;; esac
                exec /usr/bin/%s "$@"
                """.formatted(arguments, held, program));
        try {
            Experiment experiment = start(job);
            Lab.until(() -> Files.exists(held));
            service(Controls.class).cancel(experiment.id(), Lab.OWNER, null);
            Files.createFile(folder.resolve("held.no-more"));
            return Lab.settled(experiment);
        } finally {
            Files.delete(script);
        }
    }

    private static Path play(String program, String script) throws IOException {
        Path file = Files.writeString(machine.resolve("bin").resolve(program), "#!/bin/sh\n" + script + "\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private BackendFactory.Probe probe(String sshConfig) throws IOException {
        Path file = Files.writeString(Files.createTempFile(folder, "ssh", ".conf"), sshConfig);
        return service(Backends.class).probe(service(Backends.class).save("probed-box", config(file), 1));
    }

    private static BackendConfig config(Path sshConfig) {
        return new BackendConfig.Ssh(Sshd.HOST, "~/my jobs", sshConfig.toString(), List.of("1"));
    }

    private static Path directory(Job job) {
        return sshd.home().resolve("my jobs/jobs/" + job.id());
    }
}
