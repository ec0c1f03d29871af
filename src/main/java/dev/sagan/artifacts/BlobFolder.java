package dev.sagan.artifacts;

import static java.util.Objects.requireNonNull;

import dev.sagan.platform.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Files on this machine, each named by its SHA-256. */
record BlobFolder(Path root) {
    Path file(String sha256) {
        return root.resolve(sha256.substring(0, 2)).resolve(sha256);
    }

    /** Takes in a synced file of the same disk. Replacing an equal blob costs nothing, and mends one that was damaged. */
    void adopt(Path draft, String sha256) throws IOException {
        Path target = file(sha256);
        Path folder = PrivateFiles.createDirectories(requireNonNull(target.getParent()));
        Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("r--------"));
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        sync(folder);
        sync(root);
    }

    /** Not those of the folders within it. */
    List<String> hashes() throws IOException {
        if (!Files.isDirectory(root)) {
            return List.of();
        }
        File[] shelves = root.toFile().listFiles(shelf -> shelf.getName().matches("[0-9a-f]{2}"));
        if (shelves == null) {
            throw new IOException(root + " cannot be listed");
        }
        return Arrays.stream(shelves)
                .flatMap(shelf -> Stream.ofNullable(shelf.list()).flatMap(Arrays::stream))
                .filter(name -> name.matches("[0-9a-f]{64}"))
                .toList();
    }

    private static void sync(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
            channel.force(true);
        }
    }
}
