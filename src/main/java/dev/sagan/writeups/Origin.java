package dev.sagan.writeups;

import java.util.List;
import java.util.UUID;

/**
 * Where a number or a sample comes from. Stored as JSON.
 *
 * @param files the first few of the {@code fileCount} that were read
 */
public record Origin(String commit, List<File> files, int fileCount) {
    private static final int MOST_FILES = 12;

    public record File(UUID artifactId, String path, String sha256, UUID jobId, String job) {
        public String rawUrl() {
            return "/api/artifacts/" + artifactId + "/content";
        }
    }

    public static Origin of(String commit, List<File> files) {
        return new Origin(commit, files.stream().limit(MOST_FILES).toList(), files.size());
    }
}
