package dev.sagan.evidence;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A file that a prediction may read.
 *
 * @param path where the job wrote it, relative to the repository's root; its extension gives the format
 * @param content where its bytes are now
 * @param columns what holds for all its rows: the job and the matrix variables
 */
public record DataFile(String path, Path content, Map<String, String> columns) {
    public DataFile {
        columns = Collections.unmodifiableMap(new TreeMap<>(columns));
    }

    /**
     * The regular files under a directory, outside {@code .git}, by path. No link inside the directory is followed.
     *
     * @throws UncheckedIOException if the directory, or one inside it, cannot be listed
     */
    public static List<DataFile> under(Path directory) {
        List<DataFile> files = new ArrayList<>();
        try {
            Path root = directory.toRealPath();
            Files.walkFileTree(root, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                    return folder.endsWith(".git") ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (attributes.isRegularFile() && !file.endsWith(".git")) {
                        files.add(new DataFile(
                                root.relativize(file).toString().replace(File.separatorChar, '/'), file, Map.of()));
                    }
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot list " + e.getMessage(), e);
        }
        return files.stream().sorted(Comparator.comparing(DataFile::path)).toList();
    }

    /** The path, and the job's columns too, because every job of a matrix writes the same path. */
    String describe() {
        return columns.isEmpty() ? path : path + " (" + Words.assignments(columns) + ")";
    }
}
