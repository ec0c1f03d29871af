package dev.sagan.platform.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sagan.platform.process.Supervised.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SupervisedTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private Path folder;
    private Supervised process;

    @BeforeEach
    void create(@TempDir Path scratch) throws IOException {
        folder = Files.createDirectories(scratch.resolve("a process"));
        process = new Supervised(folder);
    }

    @Test
    void recordsOutputErrorsAndExitForALaterServerToFind() throws IOException {
        Files.writeString(process.input(), "given\n");
        assertThat(process.state()).isEqualTo(new State.NotStarted());

        start("cat; echo \"$WORD ${HOME:-homeless}\" >&2; exit 3");

        awaitState(new State.Exited(3));
        assertThat(process.output()).hasContent("given");
        assertThat(process.errors()).hasContent("hello homeless");
    }

    @Test
    void neverRunsTwice() throws IOException {
        start("echo ran >> count");
        start("echo ran >> count");

        awaitState(new State.Exited(0));
        assertThat(folder.resolve("count")).hasContent("ran");
    }

    @Test
    void oneThatIsStoppedBeforeItStartsNeverDoes() throws IOException {
        process.terminate();
        start("echo ran");

        assertThat(process.state()).isEqualTo(new State.Lost());
        assertThat(process.output()).doesNotExist();
    }

    @Test
    void terminatingLetsTheProgramEndInItsOwnWay() throws IOException {
        startLooping("trap 'exit 7' TERM");

        process.terminate();

        awaitState(new State.Exited(7));
    }

    @Test
    void killingEndsAProgramThatIgnoresRequests() throws IOException {
        startLooping("trap '' TERM");
        process.terminate();
        assertThat(process.state()).isEqualTo(new State.Running());

        process.kill();

        awaitState(new State.Exited(137));
    }

    @Test
    void theSupervisorItselfEndsAProgramAtItsTimeLimit() throws IOException {
        process.start(List.of("sleep", "600"), Map.of("PATH", "/usr/bin:/bin"), Duration.ofMillis(1));

        awaitState(new State.Exited(137));
        assertThat(process.isOverdue()).isTrue();
    }

    @Test
    void aProgramThatEndsInTimeIsNotOverdue() throws IOException {
        process.start(List.of("true"), Map.of("PATH", "/usr/bin:/bin"), Duration.ofHours(1));

        awaitState(new State.Exited(0));
        assertThat(process.isOverdue()).isFalse();
    }

    @Test
    void aStrangerWithTheSupervisorsProcessIdDoesNotCountAsRunning() throws IOException {
        Files.createSymbolicLink(
                folder.resolve("lock"),
                Path.of(String.valueOf(ProcessHandle.current().pid())));

        assertThat(process.state()).isEqualTo(new State.Lost());
    }

    private void start(String script) throws IOException {
        process.start(List.of("/bin/sh", "-c", script), Map.of("PATH", "/usr/bin:/bin", "WORD", "hello"));
    }

    private void startLooping(String trap) throws IOException {
        start(trap + "; touch ready; while :; do sleep 0.1; done");
        await().atMost(PATIENCE).until(() -> Files.exists(folder.resolve("ready")));
    }

    private void awaitState(State expected) {
        await().atMost(PATIENCE).until(new Supervised(folder)::state, expected::equals);
    }
}
