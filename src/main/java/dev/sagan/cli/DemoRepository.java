package dev.sagan.cli;

import static java.util.Objects.requireNonNull;

import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.process.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** The bundled example, as an ordinary git repository in the home. */
final class DemoRepository {
    private static final String NAME = "marker-leakage";
    private static final String RESOURCES = "examples/" + NAME + "/";

    private DemoRepository() {}

    /** One that an earlier demo made is used as it is, with whatever the owner has committed to it since. */
    static Path in(SaganHome home) throws IOException {
        Path examples = PrivateFiles.createDirectories(home.root().resolve("examples"));
        Path folder = examples.resolve(NAME);
        if (!Files.isDirectory(folder)) {
            Path draft = Files.createTempDirectory(examples, ".draft");
            try {
                unpack(draft);
                git(draft, "init", "--quiet", "--template=");
                git(draft, "symbolic-ref", "HEAD", "refs/heads/main");
                git(draft, "add", "--all");
                git(
                        draft,
                        "-c",
                        "user.name=Sagan",
                        "-c",
                        "user.email=sagan@localhost",
                        "commit",
                        "--quiet",
                        "--message=Add the example");
                publish(draft, folder);
            } finally {
                PrivateFiles.deleteTree(draft);
            }
        }
        return folder;
    }

    private static void publish(Path draft, Path folder) throws IOException {
        try {
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            // Unless another demo got there first.
            if (!Files.isDirectory(folder)) {
                throw e;
            }
        }
    }

    private static void unpack(Path folder) throws IOException {
        for (Resource resource :
                new PathMatchingResourcePatternResolver().getResources("classpath:" + RESOURCES + "**")) {
            if (resource.isReadable()) {
                String address = resource.getURL().toString();
                Path file = folder.resolve(address.substring(address.lastIndexOf(RESOURCES) + RESOURCES.length()));
                Files.createDirectories(requireNonNull(file.getParent()));
                Files.write(file, resource.getContentAsByteArray());
            }
        }
    }

    /** With none of the user's settings, which may lack a name, or ask for a signature or a hook. */
    private static void git(Path folder, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .directory(folder.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_") || name.equals("XDG_CONFIG_HOME"));
        builder.environment().putAll(Map.of("HOME", folder.toString(), "GIT_CONFIG_NOSYSTEM", "1"));
        Command.Result result = Command.run(builder, Duration.ofMinutes(1));
        if (!result.succeeded()) {
            throw Refusal.conflict(
                    "git_failed",
                    result.exitCode() == Command.NOT_FOUND
                            ? "Sagan needs git, which was not found. Install it: apt install git"
                            : "git could not make the example's repository: " + result.lastLine());
        }
    }
}
