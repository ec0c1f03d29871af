package dev.sagan.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.process.Command;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A real git repository, made with none of this machine's git settings. */
public record TestRepository(Path folder) {
    public static TestRepository create(Path folder) {
        TestRepository repository = new TestRepository(folder);
        repository.write("README.md", "A repository for a test.\n");
        repository.git("init", "--quiet", "--initial-branch=main");
        repository.commit();
        return repository;
    }

    public TestRepository write(String path, String text) {
        try {
            Files.createDirectories(folder.resolve(path).getParent());
            Files.writeString(folder.resolve(path), text);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Commits everything, and returns the commit's id. */
    public String commit() {
        git("add", "--all");
        git("commit", "--quiet", "--allow-empty", "--message=Change");
        return git("rev-parse", "HEAD");
    }

    public String git(String... arguments) {
        List<String> command =
                new ArrayList<>(List.of("git", "-c", "user.name=Test", "-c", "user.email=test@example.org"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        builder.environment().putAll(Map.of("GIT_CONFIG_GLOBAL", "/dev/null", "GIT_CONFIG_NOSYSTEM", "1"));
        Command.Result result = Command.run(builder, Duration.ofMinutes(1));
        assertThat(result.exitCode()).as(result.errors()).isZero();
        return result.output().strip();
    }
}
