package dev.sagan.workflow;

import dev.sagan.plans.Plans;
import dev.sagan.projects.GitRepository;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The changes in a working copy that a run will not see. Its inputs and its plan are read from there, so they do take effect. */
final class UncommittedChanges {
    private final List<Path> inputs;
    private final String planText;

    private UncommittedChanges(List<Path> inputs, String planText) {
        this.inputs = inputs;
        this.planText = planText;
    }

    static List<String> leftOut(GitRepository repository, Collection<Path> inputs, String planText) {
        // An input that holds the whole repository does not make edits to the code run.
        var changes = new UncommittedChanges(
                inputs.stream()
                        .filter(input -> !repository.folder().startsWith(input))
                        .toList(),
                planText);
        Path top = topLevel(repository.folder());
        return repository.uncommittedChanges().stream()
                .filter(change -> !changes.takesEffect(top, change))
                .toList();
    }

    /** Git names changes from here, even when the project is a folder further down. */
    private static Path topLevel(Path folder) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .filter(candidate -> Files.exists(candidate.resolve(".git")))
                .findFirst()
                .orElse(folder);
    }

    /** Git lists a new folder as one change, which takes effect if all its files do. */
    private boolean takesEffect(Path top, String change) {
        try {
            Path path = top.resolve(change);
            if (isInput(path)) {
                return true;
            }
            try (Stream<Path> files = Files.walk(path)) {
                return files.filter(file -> !Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS))
                        .allMatch(file -> isInput(file) || isPlan(file));
            }
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            return false;
        }
    }

    private boolean isInput(Path path) {
        try {
            Path real = Files.exists(path) ? path.toRealPath() : path;
            return inputs.stream().anyMatch(input -> path.startsWith(input) || real.startsWith(input));
        } catch (IOException e) {
            return false;
        }
    }

    private boolean isPlan(Path file) {
        try {
            // No encoding of the plan, with any line ending, is longer.
            return Files.isRegularFile(file)
                    && Files.size(file) <= 4L * planText.length() + 64
                    && lines(Plans.decode(Files.readAllBytes(file))).equals(lines(planText));
        } catch (IOException e) {
            return false;
        }
    }

    private static List<String> lines(String text) {
        return text.strip().lines().toList();
    }
}
