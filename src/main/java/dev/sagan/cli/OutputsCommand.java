package dev.sagan.cli;

import static java.util.Objects.requireNonNull;

import dev.sagan.api.JobJson.ArtifactView;
import dev.sagan.api.JobJson.OutputList;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Sha256;
import dev.sagan.platform.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "outputs", description = "List what an experiment's jobs stored, or save it to a folder.")
final class OutputsCommand extends Subcommand {
    @Mixin
    ExperimentArgument target;

    @Option(
            names = "--save",
            paramLabel = "DIR",
            description = "Write each file as DIR/JOB/PATH. A file that differs is never replaced.")
    @Nullable
    Path folder;

    @Option(names = "--all", description = "Earlier tries and runs too. They are saved as DIR/JOB@TRY/PATH.")
    boolean all;

    @Override
    void run() throws IOException, InterruptedException {
        OutputList list = api().get(target.path(api()) + "/outputs?all=" + all, OutputList.class);
        List<List<String>> rows = new ArrayList<>();
        for (ArtifactView file : list.outputs()) {
            String status = file.status().code() + (file.problem() == null ? "" : ": " + file.problem());
            rows.add(List.of(
                    jobName(file),
                    file.path(),
                    Texts.count(file.bytes(), "byte"),
                    Texts.shortHash(file.sha256()),
                    status));
            if (folder != null) {
                save(file, folder.normalize());
            }
        }
        output().result(list, Output.table(rows));
        if (rows.isEmpty()) {
            output().progress("#" + target.number + " has stored no output.");
        } else if (folder != null) {
            output().progress("Saved " + Texts.count(rows.size(), "file") + " under " + folder);
        }
    }

    private String jobName(ArtifactView file) {
        return all ? file.job() + "@" + Texts.shortHash(file.jobId().toString()) : file.job();
    }

    private void save(ArtifactView file, Path root) throws IOException, InterruptedException {
        Path destination = root.resolve(jobName(file)).resolve(file.path()).normalize();
        if (!destination.startsWith(root)) {
            throw Refusal.invalid("The output " + file.path() + " would be saved outside " + root + ".");
        }
        if (Files.exists(destination, LinkOption.NOFOLLOW_LINKS)) {
            if (!copy(Files.newInputStream(destination), OutputStream.nullOutputStream())
                    .equals(file.sha256())) {
                throw new FileAlreadyExistsException(destination.toString());
            }
            return;
        }
        Path draft = Files.createDirectories(requireNonNull(destination.getParent()))
                .resolve("." + UUID.randomUUID() + ".draft");
        try {
            InputStream content = api().download("/api/artifacts/" + file.id() + "/content");
            if (!copy(content, Files.newOutputStream(draft)).equals(file.sha256())) {
                throw Refusal.conflict("download_damaged", file.path() + " changed on its way here. Try again.");
            }
            Files.move(draft, destination);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Closes both streams, and returns the hash of what passed. */
    private static String copy(InputStream from, OutputStream to) throws IOException {
        MessageDigest digest = Sha256.newDigest();
        try (from;
                OutputStream out = new DigestOutputStream(to, digest)) {
            from.transferTo(out);
        }
        return Sha256.finish(digest);
    }
}
