package dev.sagan.artifacts;

import static dev.sagan.platform.schema.Tables.BUCKET_BLOBS;
import static dev.sagan.platform.schema.Tables.STORE_BUCKET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Sha256;
import dev.sagan.platform.StartupException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** The store's bucket. A blob gets its row only after it has been read back from there. */
final class StoreBucket implements AutoCloseable {
    private static final String MARK = "sagan-store";
    private static final int LOCKS = 1024;

    private final DSLContext db;
    private final StoreSettings.Bucket settings;
    private final BucketClient client;
    // The rows of a matrix often write the same bytes, and would share one upload.
    private final List<Lock> locks =
            Stream.<Lock>generate(ReentrantLock::new).limit(LOCKS).toList();

    private StoreBucket(DSLContext db, StoreSettings.Bucket settings) {
        this.db = db;
        this.settings = settings;
        this.client = new BucketClient(settings.endpoint(), settings.region(), settings.keyId(), settings.key(), null);
    }

    /** Only an address that is new is tried, so an outage keeps no server from starting. */
    static Optional<StoreBucket> connect(DSLContext db, StoreSettings.@Nullable Bucket settings) {
        String known = db.fetchValue(db.select(STORE_BUCKET.ADDRESS).from(STORE_BUCKET));
        if (settings == null) {
            if (db.fetchExists(BUCKET_BLOBS)) {
                throw new StartupException("This installation keeps its files in " + known + ". Set "
                        + StoreSettings.URL + ", SAGAN_STORE_KEY_ID and SAGAN_STORE_KEY.");
            }
            return Optional.empty();
        }
        var bucket = new StoreBucket(db, settings);
        if (!settings.address().equals(known)) {
            try {
                bucket.adopt(known);
            } catch (IOException e) {
                bucket.close();
                throw new StartupException("Cannot keep files in " + settings.address() + " (" + e.getMessage()
                        + "). The bucket must exist; check the SAGAN_STORE_ variables.");
            }
        }
        return Optional.of(bucket);
    }

    private void adopt(@Nullable String known) throws IOException {
        String mark = requireNonNullElse(
                db.fetchValue(db.select(STORE_BUCKET.MARK).from(STORE_BUCKET)),
                UUID.randomUUID().toString());
        if (db.fetchExists(BUCKET_BLOBS) && !markOf(mark).holds(markBlob(mark))) {
            throw new IOException("it is no copy of " + known + ", where the files are; copy every object first");
        }
        probe(mark);
        var row = db.newRecord(STORE_BUCKET).setAddress(settings.address()).setMark(mark);
        db.insertInto(STORE_BUCKET)
                .set(row)
                .onConflict(STORE_BUCKET.ONLY_ROW)
                .doUpdate()
                .set(row)
                .execute();
    }

    /** Writes, reads back, and begins an upload in parts. */
    void check() throws IOException {
        probe(db.fetchSingle(STORE_BUCKET).getMark());
    }

    private void probe(String mark) throws IOException {
        BucketObject object = markOf(mark);
        object.write(mark.getBytes(UTF_8));
        if (!object.holds(markBlob(mark))) {
            throw new IOException("what was written there did not read back the same");
        }
        object.checkWritable();
    }

    private BucketObject markOf(String mark) {
        return object(MARK + "/" + mark);
    }

    private static Blob markBlob(String mark) {
        return new Blob(Sha256.of(mark), mark.length());
    }

    String address() {
        return settings.address();
    }

    Optional<DistantCopy> find(String sha256) {
        return db.fetchOptional(BUCKET_BLOBS, BUCKET_BLOBS.SHA256.eq(sha256))
                .map(row ->
                        new DistantCopy(new Blob(sha256, row.getBytes()), place(), object(row.getObjectKey())::open));
    }

    /** Empty if the bucket says that it is missing, or gives other bytes. */
    Optional<Blob> findIntact(String sha256) {
        var row = db.fetchOne(BUCKET_BLOBS, BUCKET_BLOBS.SHA256.eq(sha256));
        if (row == null) {
            return Optional.empty();
        }
        var blob = new Blob(sha256, row.getBytes());
        try {
            return object(row.getObjectKey()).holds(blob) ? Optional.of(blob) : Optional.empty();
        } catch (IOException e) {
            throw new StoreUnavailable(place(), e);
        }
    }

    /** Mends a copy that is damaged or gone. */
    void put(Outgoing file) throws Damaged {
        put(file, "blobs/" + file.blob().sha256());
    }

    /** Under a key of the sender's own: a machine that names a false hash must not overwrite the blob that has it. */
    void putFrom(UUID sender, Outgoing file) throws Damaged {
        put(file, "sent/" + sender + "/" + file.blob().sha256());
    }

    private void put(Outgoing file, String key) throws Damaged {
        Blob blob = file.blob();
        Lock lock = locks.get(Math.floorMod(blob.sha256().hashCode(), LOCKS));
        lock.lock();
        try {
            if (findIntact(blob.sha256()).isEmpty()) {
                object(key).upload(file);
                var row = db.newRecord(BUCKET_BLOBS)
                        .setSha256(blob.sha256())
                        .setBytes(blob.bytes())
                        .setObjectKey(key);
                db.insertInto(BUCKET_BLOBS)
                        .set(row)
                        .onConflict(BUCKET_BLOBS.SHA256)
                        .doUpdate()
                        .set(row)
                        .execute();
            }
        } catch (Damaged e) {
            throw e;
        } catch (IOException e) {
            throw new StoreUnavailable(place(), e);
        } finally {
            lock.unlock();
        }
    }

    private String place() {
        return "the store at " + address();
    }

    private BucketObject object(String key) {
        return client.object(settings.name(), (settings.folder() + "/" + key).substring(1));
    }

    @Override
    public void close() {
        client.close();
    }
}
