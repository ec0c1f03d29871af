package dev.sagan.artifacts;

import dev.sagan.platform.Coded;
import org.jspecify.annotations.Nullable;

/**
 * Where the files are kept.
 *
 * @param location the bucket's address, or the home's folder
 * @param filesToMove those that the folder has and the bucket does not yet
 * @param problem why the bucket cannot be used now
 */
public record StoreStatus(
        Kind kind,
        String location,
        int filesToMove,
        @Nullable String problem) {
    public enum Kind implements Coded {
        FOLDER,
        S3
    }
}
