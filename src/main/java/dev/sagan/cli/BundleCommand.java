package dev.sagan.cli;

import static java.util.Objects.requireNonNull;

import dev.sagan.platform.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "bundle",
        description = "Save a run's plan, seal, data, hashes and verdicts as a zip that evidence checks.")
final class BundleCommand extends Subcommand {
    @Mixin
    ExperimentArgument target;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Where to write it (sagan-N.zip). It replaces no file.")
    @Nullable
    Path file;

    private record Report(String file, long bytes) {}

    @Override
    void run() throws IOException, InterruptedException {
        Path destination = file == null ? shell().workingFolder().resolve("sagan-" + target.number + ".zip") : file;
        if (Files.exists(destination, LinkOption.NOFOLLOW_LINKS)) {
            throw new FileAlreadyExistsException(destination.toString());
        }
        Path draft = Files.createDirectories(
                        requireNonNull(destination.toAbsolutePath().getParent()))
                .resolve("." + UUID.randomUUID() + ".draft");
        try (InputStream zip = api().download(target.pathOfRun(api()) + "/bundle.zip")) {
            Files.copy(zip, draft);
            Files.move(draft, destination);
        } finally {
            Files.deleteIfExists(draft);
        }
        output().result(
                        new Report(destination.toString(), Files.size(destination)),
                        List.of(
                                "Saved " + destination,
                                "Check it anywhere with: sagan evidence " + Texts.shellWord(destination.toString())));
    }
}
