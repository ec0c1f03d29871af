package dev.sagan.artifacts;

import static java.util.Objects.requireNonNull;

import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.Sha256;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.DigestInputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;

/** Immutable files, each named by its SHA-256. A blob is on disk, synced, before anyone learns its name. */
@Component
public class BlobStore {
    /** Writes a blob's content. It need not close the stream. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    // The database may share the disk, and must be able to record that it is full.
    private static final long RESERVE_BYTES = 128L << 20;

    private final Path root;
    private final Path drafts;

    @Autowired
    BlobStore(SaganHome home) throws IOException {
        this(home.artifacts(), home.artifacts().resolve("drafts"));
        PrivateFiles.deleteTree(drafts);
        PrivateFiles.createDirectories(drafts);
    }

    private BlobStore(Path root, Path drafts) {
        this.root = root;
        this.drafts = drafts;
    }

    /** A store of its own in a folder of this one, for blobs that are not kept for ever. */
    public BlobStore section(String folder) {
        return new BlobStore(root.resolve(folder), drafts);
    }

    /** Deletes every other blob of a {@link #section}. */
    public void keepOnly(Collection<String> hashes) throws IOException {
        if (drafts.startsWith(root)) {
            throw new IllegalStateException("Only a section's blobs may be deleted");
        }
        if (hashes.isEmpty()) {
            PrivateFiles.deleteTree(root);
            return;
        }
        Set<Path> kept = hashes.stream().map(this::file).collect(Collectors.toSet());
        try (Stream<Path> files = Files.walk(PrivateFiles.createDirectories(root))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (!kept.contains(file)) {
                    Files.delete(file);
                }
            }
        }
    }

    public void requireRoom(long bytes) throws IOException {
        long free = Files.getFileStore(drafts).getUsableSpace();
        if (free - RESERVE_BYTES < bytes) {
            throw new NoRoom(bytes + RESERVE_BYTES, free);
        }
    }

    public Blob put(Content content) throws IOException {
        return putIf(sha256 -> true, content).orElseThrow();
    }

    /** Keeps nothing if the content turns out to have another hash. */
    public Optional<Blob> putIfItHas(String sha256, Content content) throws IOException {
        return putIf(sha256::equals, content);
    }

    /** Empty if the blob is missing or damaged. Reads all of it. */
    public Optional<Blob> findIntact(String sha256) {
        try {
            verify(sha256);
            return Optional.of(new Blob(sha256, Files.size(file(sha256))));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private Optional<Blob> putIf(Predicate<String> isWanted, Content content) throws IOException {
        Path draft = Files.createTempFile(drafts, "", "");
        try {
            MessageDigest digest = Sha256.newDigest();
            try (FileChannel file = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                var out = new BufferedOutputStream(
                        new DigestOutputStream(Channels.newOutputStream(file), digest), 1 << 16);
                content.writeTo(out);
                out.flush();
                file.force(true);
            }
            Blob blob = new Blob(Sha256.finish(digest), Files.size(draft));
            if (!isWanted.test(blob.sha256())) {
                return Optional.empty();
            }
            Path target = file(blob.sha256());
            Path folder = PrivateFiles.createDirectories(requireNonNull(target.getParent()));
            Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("r--------"));
            // Replacing an equal blob costs nothing, and mends one that was damaged.
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            sync(folder);
            sync(root);
            return Optional.of(blob);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** For readers that seek or read twice. Call {@link #verify} first if the content decides anything. */
    public Path file(String sha256) {
        return root.resolve(sha256.substring(0, 2)).resolve(sha256);
    }

    /** Copies a blob out, and fails at the end if it no longer has its hash. */
    public void copy(String sha256, OutputStream out) throws IOException {
        MessageDigest digest = Sha256.newDigest();
        try (InputStream in = new DigestInputStream(Files.newInputStream(file(sha256)), digest)) {
            in.transferTo(out);
        } catch (NoSuchFileException e) {
            throw new IOException("the stored file " + file(sha256) + " is gone; restore it from a backup", e);
        }
        if (!Sha256.finish(digest).equals(sha256)) {
            throw new IOException("the stored file " + file(sha256) + " is damaged; restore it from a backup");
        }
    }

    public void verify(String sha256) throws IOException {
        copy(sha256, OutputStream.nullOutputStream());
    }

    private static void sync(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
            channel.force(true);
        }
    }
}
