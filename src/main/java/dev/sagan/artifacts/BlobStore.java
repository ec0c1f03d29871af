package dev.sagan.artifacts;

import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.Sha256;
import java.io.BufferedOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;

/**
 * Immutable files, each named by its SHA-256, in the home's folder or in a bucket. A blob is durable there before anyone
 * learns its name. Any method may throw {@link StoreUnavailable}.
 */
@Component
public class BlobStore {
    /** Writes a blob's content. It need not close the stream. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    // The database may share the disk, and must be able to record that it is full.
    private static final long RESERVE_BYTES = 128L << 20;

    private final BlobFolder own;
    private final Path drafts;
    private final @Nullable DistantBlobs distant;

    @Autowired
    BlobStore(SaganHome home, DistantBlobs distant) throws IOException {
        this(new BlobFolder(home.artifacts()), home.artifacts().resolve("drafts"), distant);
        PrivateFiles.deleteTree(drafts);
        PrivateFiles.createDirectories(drafts);
    }

    private BlobStore(BlobFolder own, Path drafts, @Nullable DistantBlobs distant) {
        this.own = own;
        this.drafts = drafts;
        this.distant = distant;
    }

    /** A store that is this folder and no more. */
    public static BlobStore in(Path folder) throws IOException {
        return new BlobStore(new BlobFolder(folder), PrivateFiles.createDirectories(folder.resolve("drafts")), null);
    }

    /** A store of its own in a folder of the home, for blobs that are not kept for ever. */
    public BlobStore section(String folder) {
        return new BlobStore(new BlobFolder(own.root().resolve(folder)), drafts, null);
    }

    /** Deletes every other blob of a {@link #section}. */
    public void keepOnly(Collection<String> hashes) throws IOException {
        if (drafts.startsWith(own.root())) {
            throw new IllegalStateException("Only a section's blobs may be deleted");
        }
        if (hashes.isEmpty()) {
            PrivateFiles.deleteTree(own.root());
        }
        for (String sha256 : own.hashes()) {
            if (!hashes.contains(sha256)) {
                Files.delete(own.file(sha256));
            }
        }
    }

    /** Takes the room from the cache if it has to. */
    public void requireRoom(long bytes) throws IOException {
        long free = Files.getFileStore(drafts).getUsableSpace();
        if (free - RESERVE_BYTES < bytes && distant != null) {
            distant.cache().free(bytes + RESERVE_BYTES - free);
            free = Files.getFileStore(drafts).getUsableSpace();
        }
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

    public boolean hasBucket() {
        return bucket().isPresent();
    }

    /** Stores a job's file in the bucket, past this server's disk. */
    public void putFrom(UUID sender, Outgoing file) throws IOException {
        bucket().orElseThrow(() -> new IOException("the store is no bucket, as " + StoreSettings.URL + " is not set"))
                .putFrom(sender, file);
    }

    /** Empty unless the store itself has the blob, undamaged: an upload elsewhere may be deleted there. Reads all of it. */
    public Optional<Blob> findIntact(String sha256) {
        Optional<StoreBucket> bucket = bucket();
        if (bucket.isEmpty()) {
            return intact(own.file(sha256), sha256);
        }
        return bucket.get().findIntact(sha256).or(() -> {
            // What an outage kept from the bucket need not be fetched from its machine again.
            Optional<Blob> atHand = atHand(sha256).flatMap(file -> intact(file, sha256));
            try {
                if (atHand.isPresent()) {
                    send(atHand.get());
                }
                return atHand;
            } catch (Damaged e) {
                return Optional.empty();
            }
        });
    }

    /** 0 for a blob that is not known. Asks no bucket. */
    public long size(String sha256) {
        return distantCopy(sha256)
                .map(copy -> copy.blob().bytes())
                .orElseGet(() -> own.file(sha256).toFile().length());
    }

    /** Whether reading it needs no download. */
    public boolean isAtHand(String sha256) {
        return atHand(sha256).isPresent();
    }

    /** As {@link #fetch}, but for a blob that is gone it gives a path with no file. */
    public Path file(String sha256) {
        try {
            return fetch(sha256);
        } catch (FileNotFoundException | Damaged e) {
            return own.file(sha256);
        } catch (IOException e) {
            throw new StoreUnavailable("the store's cache", e);
        }
    }

    /** For readers that seek or read twice, within a few minutes. Call {@link #verify} first if the content decides anything. */
    public Path fetch(String sha256) throws IOException {
        Optional<Path> atHand = atHand(sha256);
        if (distant == null) {
            return atHand.orElseThrow(() -> gone(sha256));
        }
        if (atHand.isPresent()) {
            return hasBucket() ? distant.cache().link(atHand.get(), sha256) : atHand.get();
        }
        DistantCopy copy = distantCopy(sha256).orElseThrow(() -> gone(sha256));
        requireRoom(copy.blob().bytes());
        write(distant.cache().folder(), sha256::equals, out -> copy(sha256, out));
        return distant.cache().folder().file(sha256);
    }

    /** From an offset, unchecked, and without a copy on this server's disk. */
    public InputStream open(String sha256, long offset) throws IOException {
        Optional<Path> file = atHand(sha256);
        return file.isPresent()
                ? Channels.newInputStream(FileChannel.open(file.get()).position(offset))
                : distantCopy(sha256).orElseThrow(() -> gone(sha256)).open(offset);
    }

    /** All of it. The last read fails if it no longer has its hash. */
    public InputStream openVerified(String sha256) throws IOException {
        Optional<Path> file = atHand(sha256);
        if (file.isEmpty()) {
            return distantCopy(sha256).orElseThrow(() -> gone(sha256)).openVerified();
        }
        return new VerifiedStream(
                Files.newInputStream(file.get()),
                new Blob(sha256, Files.size(file.get())),
                "the stored file " + file.get() + " is damaged; restore it from a backup");
    }

    /** Copies a blob out, and fails at the end if it no longer has its hash. */
    public void copy(String sha256, OutputStream out) throws IOException {
        try (InputStream in = openVerified(sha256)) {
            in.transferTo(out);
        } catch (Damaged e) {
            if (distant != null && distantCopy(sha256).isPresent()) {
                Files.deleteIfExists(distant.cache().folder().file(sha256));
            }
            throw e;
        }
    }

    public void verify(String sha256) throws IOException {
        boolean wasAtHand = isAtHand(sha256);
        try {
            copy(sha256, OutputStream.nullOutputStream());
        } catch (Damaged e) {
            if (!wasAtHand || isAtHand(sha256)) {
                throw e;
            }
            // Only the cache was damaged.
            copy(sha256, OutputStream.nullOutputStream());
        }
    }

    /** Those that only the home's folder has. */
    List<String> inFolder() throws IOException {
        return own.hashes();
    }

    /** Leaves a blob of the folder where it is unless it is intact, and verified in the bucket. */
    void moveToBucket(String sha256) throws IOException {
        if (findIntact(sha256).isPresent()) {
            Files.deleteIfExists(own.file(sha256));
        }
    }

    private Optional<Blob> putIf(Predicate<String> isWanted, Content content) throws IOException {
        if (distant == null || !hasBucket()) {
            return write(own, isWanted, content);
        }
        Optional<Blob> blob = write(distant.cache().folder(), isWanted, content);
        if (blob.isPresent()) {
            send(blob.get());
        }
        return blob;
    }

    private void send(Blob blob) throws Damaged {
        bucket().orElseThrow().put(Outgoing.relayed(blob, offset -> open(blob.sha256(), offset)));
    }

    private Optional<Blob> write(BlobFolder folder, Predicate<String> isWanted, Content content) throws IOException {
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
            folder.adopt(draft, blob.sha256());
            return Optional.of(blob);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private Optional<Path> atHand(String sha256) {
        Optional<Path> cached =
                distant == null ? Optional.empty() : distant.cache().find(sha256);
        return cached.or(() -> Optional.of(own.file(sha256)).filter(Files::exists));
    }

    private Optional<StoreBucket> bucket() {
        return distant == null ? Optional.empty() : distant.bucket();
    }

    private Optional<DistantCopy> distantCopy(String sha256) {
        return distant == null ? Optional.empty() : distant.find(sha256);
    }

    private FileNotFoundException gone(String sha256) {
        return new FileNotFoundException("the stored file " + own.file(sha256) + " is gone; restore it from a backup");
    }

    private static Optional<Blob> intact(Path file, String sha256) {
        try {
            var blob = new Blob(sha256, Files.size(file));
            return VerifiedStream.matches(Files.newInputStream(file), blob) ? Optional.of(blob) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
