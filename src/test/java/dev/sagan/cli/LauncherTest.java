package dev.sagan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.process.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real script in a small checkout, with scripts in the place of Maven and the JVM that report how they were called. */
class LauncherTest {
    private Path folder;
    private Path checkout;
    private Path jdk;

    @BeforeEach
    void makeCheckout(@TempDir Path scratch) throws IOException {
        folder = scratch.toRealPath();
        checkout = folder.resolve("a checkout");
        for (String file : List.of("pom.xml", "src/main/A.java", "src/codegen/B.java", "examples/plan.md")) {
            write(checkout.resolve(file), "first");
        }
        script(checkout.resolve("sagan"), Files.readString(Path.of("sagan")));
        jdk = jdk("new jdk", "21.0.4");
        maven("echo 'Maven chatter'; cat; echo built >>../builds; cp src/main/A.java target/sagan.jar");
    }

    @Test
    void runsFromAnyFolderThroughALinkAndPassesArgumentsOn() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("bin/sagan"), Path.of("../a checkout/sagan"));

        Command.Result result = launch(link, jdk, "plan", "two words", "");

        assertThat(result.output())
                .startsWith("new jdk\n")
                .contains("\nplan\ntwo words\n\n")
                .doesNotContain("Maven chatter", "Building");
        assertThat(result.output())
                .contains(checkout.resolve("target").toString(), "UTF-8\n", ":" + jdk.resolve("bin") + "\n");
        assertThat(result.errors()).startsWith("Building Sagan").hasLineCount(1);
    }

    @Test
    void anUnpackedArchiveRunsItsOwnLibrariesAndAStrayCopyIsRefused() throws IOException {
        Path launcher = folder.resolve("an archive/bin/sagan");
        script(launcher, Files.readString(Path.of("sagan")));
        assertThat(launch(launcher, jdk).errors()).contains("instead of copying it");

        write(folder.resolve("an archive/lib/sagan.jar"), "built");

        assertThat(launch(launcher, jdk).output()).contains("\n" + folder + "/an archive/lib/*\n");
        assertThat(folder.resolve("builds")).doesNotExist();
    }

    @Test
    void buildsOnlyWhenASourceIsAddedChangedOrDeleted() throws IOException {
        launch();
        assertThat(launch().errors()).isEmpty();
        write(checkout.resolve("src/main/C.java"), "added");
        launch();
        write(checkout.resolve("src/main/A.java"), "other");
        launch();
        Files.delete(checkout.resolve("src/main/C.java"));
        launch();

        assertThat(Files.readAllLines(folder.resolve("builds"))).hasSize(4);
    }

    @Test
    void commandsStartedTogetherBuildOnce() {
        List<CompletableFuture<Command.Result>> launches = Stream.generate(() -> CompletableFuture.supplyAsync(
                        this::launch, task -> Thread.ofPlatform().start(task)))
                .limit(3)
                .toList();

        assertThat(launches).allMatch(launch -> launch.join().succeeded());
        assertThat(folder.resolve("builds")).hasContent("built");
    }

    @Test
    void aLockLeftByADeadBuildIsTakenOver() throws IOException {
        String deadProcess =
                Command.run(List.of("sh", "-c", "echo $$")).output().strip();
        Files.createSymbolicLink(
                Files.createDirectories(checkout.resolve("target")).resolve("build.lock"), Path.of(deadProcess));

        assertThat(launch().succeeded()).isTrue();
    }

    @Test
    void aFailedBuildShowsWhatMavenSaidAndIsTriedAgain() throws IOException {
        maven("echo 'A.java does not compile'; exit 1");

        for (int attempt = 0; attempt < 2; attempt++) {
            Command.Result result = launch();
            assertThat(result.exitCode()).isEqualTo(1);
            assertThat(result.output()).isEmpty();
            assertThat(result.errors()).contains("A.java does not compile", "The build failed");
        }
    }

    @Test
    void passesOverAJavaHomeThatIsTooOld() throws IOException {
        Files.createSymbolicLink(folder.resolve("bin/javac"), jdk.resolve("bin/javac"));

        assertThat(launch(checkout.resolve("sagan"), jdk("old jdk", "17.0.15")).output())
                .startsWith("new jdk\n");
    }

    private Command.Result launch() {
        return launch(checkout.resolve("sagan"), jdk);
    }

    private Command.Result launch(Path launcher, Path javaHome, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments))
                .toList());
        builder.directory(folder.toFile()).environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "PATH",
                        folder.resolve("bin") + ":/usr/bin:/bin",
                        "JAVA_HOME",
                        javaHome.toString(),
                        "LANG",
                        "C"));
        return Command.run(builder, Duration.ofMinutes(1));
    }

    private Path jdk(String name, String version) throws IOException {
        Path home = folder.resolve(name);
        write(home.resolve("release"), "IMPLEMENTOR=\"Test\"\nJAVA_VERSION=\"" + version + "\"\n");
        script(home.resolve("bin/javac"), "#!/bin/sh\n");
        script(home.resolve("bin/java"), "#!/bin/sh\nprintf '%s\\n' '" + name + "' \"$@\" \"$LC_ALL\" \"$PATH\"\n");
        return home;
    }

    private void maven(String commands) throws IOException {
        script(folder.resolve("bin/mvn"), "#!/bin/sh\n" + commands + "\n");
    }

    private static void script(Path file, String text) throws IOException {
        write(file, text);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
