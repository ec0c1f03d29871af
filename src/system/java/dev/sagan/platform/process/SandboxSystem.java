package dev.sagan.platform.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sagan.platform.SaganHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxSystem {
    @TempDir
    Path folder;

    private Path work;
    private Path data;
    private SaganHome home;
    private Sandbox sandbox;

    @BeforeEach
    void layOut() throws IOException {
        data = Files.createDirectories(folder.resolve("my data"));
        home = new SaganHome(data.resolve("sagan home"));
        work = Files.createDirectories(home.root().resolve("work"));
        sandbox = new Sandbox(home);
        Files.writeString(data.resolve("rows.csv"), "a,b\n");
        Files.writeString(home.secretKeyFile(), "secret\n");
        Files.writeString(folder.resolve("unlisted"), "private\n");
    }

    @Test
    void startsOnThisMachine() {
        assertThat(sandbox.problem()).isEmpty();
    }

    @Test
    void writesReachOnlyWritableFolders() {
        assertThat(run("echo made > \"$1\"", work.resolve("new")).succeeded()).isTrue();
        assertThat(run("echo made > \"$1\"", data.resolve("new")).errors()).contains("Read-only");

        assertThat(work.resolve("new")).hasContent("made");
        assertThat(data.resolve("new")).doesNotExist();
    }

    @Test
    void showsListedFoldersButNotTheHomeInsideOneNorAnythingElse() {
        assertThat(run("cat \"$1\"", data.resolve("rows.csv")).output()).isEqualTo("a,b\n");
        assertThat(run("cat \"$1\"", home.secretKeyFile()).errors()).contains("No such file");
        assertThat(run("cat \"$1\"", folder.resolve("unlisted")).errors()).contains("No such file");
    }

    @Test
    void aRequestToEndReachesTheProgramInside() throws IOException {
        Supervised process = new Supervised(folder.resolve("process"));
        String script = "trap 'exit 7' TERM; echo ready; while :; do sleep 0.1; done";
        process.start(sandbox.wrap(access(), List.of("sh", "-c", script)), sandbox.environment(access(), work));
        await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(() -> Files.size(process.output()) > 0);

        process.terminate();

        await().atMost(Duration.ofMinutes(1))
                .until(process::state, state -> state.equals(new Supervised.State.Exited(7)));
    }

    private Sandbox.Access access() {
        return new Sandbox.Access(List.of(work), List.of(data));
    }

    private Command.Result run(String script, Path argument) {
        ProcessBuilder builder =
                new ProcessBuilder(sandbox.wrap(access(), List.of("sh", "-c", script, "sh", argument.toString())));
        builder.environment().clear();
        builder.environment().putAll(sandbox.environment(access(), work));
        return Command.run(builder, Duration.ofMinutes(1));
    }
}
