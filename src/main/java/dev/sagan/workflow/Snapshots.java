package dev.sagan.workflow;

import static java.util.Objects.requireNonNull;

import dev.sagan.artifacts.Blob;
import dev.sagan.artifacts.BlobStore;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.TarWriter;
import dev.sagan.projects.GitRepository;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Copies code and inputs into the store, so that what was approved stays as it was whatever happens to the original. */
@Component
class Snapshots {
    private final BlobStore blobs;
    private final SaganHome home;

    Snapshots(BlobStore blobs, SaganHome home) {
        this.blobs = blobs;
        this.home = home;
    }

    String commit(GitRepository repository, String commit) throws IOException {
        return blobs.put(out -> {
                    TarWriter tar = new TarWriter(out);
                    repository.archive(commit, tar);
                    tar.finish();
                })
                .sha256();
    }

    /**
     * Finds an input that a plan names.
     *
     * @throws Refusal if it is missing, or is not for this code to read
     */
    Path locate(String written, Project project, Route route) {
        try {
            Path path = written.startsWith("~/")
                    ? Projects.fullPath(written)
                    : project.repository().folder().resolve(written);
            Path real = path.toRealPath();
            if (home.root().toRealPath().startsWith(real)) {
                throw Refusal.invalid(
                        "The input " + written + " holds SAGAN_HOME. Name a folder inside it or beside it.");
            }
            if (!Files.isRegularFile(real) && !Files.isDirectory(real)) {
                throw Refusal.invalid("The input " + written + " is neither a file nor a folder.");
            }
            if (route == Route.AGENT) {
                requireSharedWithAgents(written, real, project);
            }
            return real;
        } catch (NoSuchFileException e) {
            throw Refusal.invalid("The input " + written + " does not exist. Sagan looked for " + e.getFile() + ".");
        } catch (IOException | InvalidPathException e) {
            throw Refusal.invalid("The input " + written + " cannot be read: " + e + ".");
        }
    }

    SealedPlan.SealedInput input(Path path) throws IOException {
        boolean folder = Files.isDirectory(path);
        Blob blob = blobs.put(out -> {
            if (folder) {
                writeFolder(path, new TarWriter(out));
            } else {
                Files.copy(path, out);
            }
        });
        return new SealedPlan.SealedInput(blob.sha256(), blob.bytes(), folder, null);
    }

    /** An input would otherwise be a way to carry any file of the owner's into the sandbox. */
    private void requireSharedWithAgents(String written, Path input, Project project) throws IOException {
        List<Path> shared = new ArrayList<>(List.of(project.repository().folder()));
        for (Path folder : project.readOnlyFolders()) {
            shared.add(folder.toRealPath());
        }
        Path secret = home.root().toRealPath();
        for (Path file : contents(input)) {
            Path real = file.toRealPath();
            if (shared.stream()
                    .noneMatch(folder ->
                            real.startsWith(folder) && (!real.startsWith(secret) || folder.startsWith(secret)))) {
                throw Refusal.invalid(
                        "The input " + written + " reaches " + real + ", which an agent's code may not read. "
                                + "Keep it in the repository, or in one of the project's read-only folders.");
            }
        }
    }

    private static void writeFolder(Path folder, TarWriter tar) throws IOException {
        for (Path file : contents(folder)) {
            String name = file.equals(folder) ? "." : folder.relativize(file).toString();
            if (Files.isDirectory(file)) {
                tar.folder(name);
            } else if (Files.isRegularFile(file)) {
                tar.file(name, file, Files.isExecutable(file));
            }
        }
        tar.finish();
    }

    // Links are followed, as model and data caches are made of them.
    private static List<Path> contents(Path input) throws IOException {
        try (Stream<Path> files = Files.walk(input, FileVisitOption.FOLLOW_LINKS)) {
            return files.sorted().toList();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }
}
