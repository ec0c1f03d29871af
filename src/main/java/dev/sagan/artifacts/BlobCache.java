package dev.sagan.artifacts;

import static java.util.Objects.requireNonNull;

import dev.sagan.platform.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Copies of blobs that are kept elsewhere. Those that were used longest ago go first. */
record BlobCache(BlobFolder folder, long mostBytes) {
    // A reader is given a path, and may open it a little later or more than once.
    private static final Duration IN_USE = Duration.ofMinutes(10);

    private record Entry(File file, long bytes, long usedAt) {}

    /** Counts as a use. */
    synchronized Optional<Path> find(String sha256) {
        Path file = folder.file(sha256);
        return file.toFile().setLastModified(System.currentTimeMillis()) ? Optional.of(file) : Optional.empty();
    }

    /** A second name for a file that is about to lose its first. */
    synchronized Path link(Path original, String sha256) throws IOException {
        Path file = folder.file(sha256);
        PrivateFiles.createDirectories(requireNonNull(file.getParent()));
        if (!Files.exists(file)) {
            Files.createLink(file, original);
            Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
        }
        return file;
    }

    void trim() throws IOException {
        free(0);
    }

    /** Deletes this much or what is over the limit, whichever is more, as far as it is not in use. */
    synchronized void free(long byBytes) throws IOException {
        List<Entry> entries = folder.hashes().stream()
                .map(sha256 -> folder.file(sha256).toFile())
                .map(file -> new Entry(file, file.length(), file.lastModified()))
                .sorted(Comparator.comparingLong(Entry::usedAt))
                .toList();
        long excess = Math.max(byBytes, entries.stream().mapToLong(Entry::bytes).sum() - mostBytes);
        long idleSince = Instant.now().minus(IN_USE).toEpochMilli();
        for (Entry entry : entries) {
            if (excess > 0 && entry.usedAt() < idleSince) {
                Files.deleteIfExists(entry.file().toPath());
                excess -= entry.bytes();
            }
        }
    }
}
