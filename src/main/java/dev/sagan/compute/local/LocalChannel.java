package dev.sagan.compute.local;

import static java.util.Objects.requireNonNull;

import dev.sagan.compute.backend.Channel;
import dev.sagan.platform.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A job directory on this machine. */
record LocalChannel(Path root) implements Channel {
    @Override
    public OutputStream write(String path) throws IOException {
        Path file = root.resolve(path);
        PrivateFiles.createDirectories(requireNonNull(file.getParent()));
        // Creating it anew never writes through a link that the job left under this name.
        Files.deleteIfExists(file);
        return Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
    }

    @Override
    public Optional<InputStream> read(String path, long offset) throws IOException {
        Optional<Path> file = regularFile(path);
        if (file.isEmpty()) {
            return Optional.empty();
        }
        FileChannel channel = FileChannel.open(file.get(), StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS);
        return Optional.of(Channels.newInputStream(channel.position(offset)));
    }

    @Override
    public long size(String path) throws IOException {
        Optional<Path> file = regularFile(path);
        return file.isEmpty() ? 0 : Files.size(file.get());
    }

    @Override
    public List<String> list(String folder) throws IOException {
        Path top = root.resolve(folder);
        if (!Files.isDirectory(top, LinkOption.NOFOLLOW_LINKS)) {
            return List.of();
        }
        try (Stream<Path> files =
                Files.find(top, Integer.MAX_VALUE, (path, attributes) -> attributes.isRegularFile())) {
            return files.map(file -> top.relativize(file).toString()).toList();
        }
    }

    @Override
    public String location() {
        return root.toString();
    }

    /** Adds a line to the wrapper's log, unless the job has put something else in its place. */
    void addToLog(String line) {
        try {
            Optional<Path> log = regularFile("log");
            if (log.isPresent()) {
                Files.writeString(log.get(), line + "\n", StandardOpenOption.APPEND, LinkOption.NOFOLLOW_LINKS);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<Path> regularFile(String path) {
        Path file = root;
        for (String name : path.split("/", -1)) {
            if (name.equals("..") || name.indexOf('\0') >= 0 || (!file.equals(root) && Files.isSymbolicLink(file))) {
                return Optional.empty();
            }
            file = file.resolve(name);
        }
        return Optional.of(file).filter(found -> Files.isRegularFile(found, LinkOption.NOFOLLOW_LINKS));
    }
}
