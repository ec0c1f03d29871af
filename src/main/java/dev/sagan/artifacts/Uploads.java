package dev.sagan.artifacts;

import static dev.sagan.platform.schema.Tables.UPLOADS;

import dev.sagan.plans.InputSource;
import dev.sagan.platform.Refusal;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/** Outputs that a plan sent to a bucket or a Hub repository of the owner's. Each gets its row once it is verified there. */
@Service
public class Uploads {
    private static final Logger LOG = LoggerFactory.getLogger(Uploads.class);

    /** The try that made the files. A matrix row has an index. */
    public record Origin(
            UUID projectId, UUID jobId, @Nullable Integer index, String summary) {}

    private final DSLContext db;
    private final OutsideAccounts accounts;

    Uploads(DSLContext db, OutsideAccounts accounts) {
        this.db = db;
        this.accounts = accounts;
    }

    public void checkWritable(InputSource.Bucket folder, UUID projectId) throws IOException {
        try (BucketClient client = accounts.s3(projectId)) {
            client.object(
                            folder.bucket(),
                            under(folder.path(), UUID.randomUUID().toString()))
                    .checkWritable();
        }
    }

    public void checkWritable(InputSource.Hub folder, UUID projectId) throws IOException {
        try (HubClient client = accounts.hubToWrite(projectId)) {
            new HubUpload(client, folder).checkWritable();
        }
    }

    /** Under the try's id, so that nothing is ever overwritten. */
    public void send(Origin origin, Map<String, Outgoing> files, InputSource.Bucket folder) throws IOException {
        try (BucketClient client = accounts.s3(origin.projectId())) {
            for (Map.Entry<String, Outgoing> file : files.entrySet()) {
                if (addressOf(origin.jobId(), file.getKey()).isEmpty()) {
                    String key = under(folder.path(), origin.jobId() + "/" + file.getKey());
                    upload(client.object(folder.bucket(), key), file.getValue());
                    add(origin, file.getKey(), file.getValue().blob(), new InputSource.Bucket(folder.bucket(), key));
                }
            }
        }
    }

    /** Returns the address of the page of the commit, which later commits do not change. */
    public URI send(Origin origin, Map<String, Outgoing> files, InputSource.Hub folder) throws IOException {
        String top = origin.index() == null
                ? folder.path()
                : under(folder.path(), origin.index().toString());
        Map<String, Outgoing> placed = new TreeMap<>();
        files.forEach((path, file) -> placed.put(under(top, path), file));
        try (HubClient client = accounts.hubToWrite(origin.projectId())) {
            String commit = new HubUpload(client, folder).commit(placed, origin.summary());
            files.forEach((path, file) -> add(
                    origin,
                    path,
                    file.blob(),
                    new InputSource.Hub(folder.isDataset(), folder.repository(), commit, under(top, path))));
            return client.address(HubClient.pageRoute(folder) + "/tree/" + commit);
        }
    }

    /** As a plan would name it for an input. */
    public Optional<String> addressOf(UUID jobId, String path) {
        return db.fetchOptional(UPLOADS, UPLOADS.JOB_ID.eq(jobId), UPLOADS.PATH.eq(path))
                .map(row -> row.getRepository() + "/" + row.getPathThere());
    }

    /** The latest upload of these bytes. */
    Optional<DistantCopy> find(String sha256) {
        return db.selectFrom(UPLOADS)
                .where(UPLOADS.SHA256.eq(sha256))
                .orderBy(UPLOADS.CREATED_AT.desc())
                .limit(1)
                .fetchOptional(row -> new DistantCopy(
                        new Blob(sha256, row.getBytes()),
                        row.getRepository(),
                        offset -> open(row.getProjectId(), row.getRepository(), row.getPathThere(), offset)));
    }

    private InputStream open(UUID projectId, String repository, String path, long offset) throws IOException {
        try {
            if (InputSource.of(repository) instanceof InputSource.Hub(var isDataset, var name, var commit, var top)) {
                HubClient client = accounts.hub(projectId);
                var file = new InputSource.Hub(isDataset, name, commit, under(top, path));
                return closing(client::close, from -> client.open(file, from), offset);
            }
            BucketClient client = accounts.s3(projectId);
            return closing(client::close, client.object(repository.substring("s3://".length()), path)::open, offset);
        } catch (Refusal refusal) {
            throw new IOException(refusal.getMessage(), refusal);
        }
    }

    private static InputStream closing(Runnable client, ResumingStream.Source source, long offset) throws IOException {
        try {
            return new FilterInputStream(source.open(offset)) {
                @Override
                public void close() throws IOException {
                    try {
                        super.close();
                    } finally {
                        client.run();
                    }
                }
            };
        } catch (IOException e) {
            client.run();
            throw e;
        }
    }

    private static void upload(BucketObject object, Outgoing file) throws IOException {
        try {
            object.upload(file);
        } catch (InterruptedIOException stopping) {
            throw stopping;
        } catch (IOException e) {
            try {
                object.abandonUploads();
            } catch (IOException unanswered) {
                LOG.warn("Parts of {} may be left in the bucket {}", object.key(), object.bucket());
            }
            throw e;
        }
    }

    private void add(Origin origin, String path, Blob blob, InputSource.Bucket object) {
        add(origin, path, blob, "s3://" + object.bucket(), object.path());
    }

    private void add(Origin origin, String path, Blob blob, InputSource.Hub file) {
        add(origin, path, blob, "hf:/" + HubClient.pageRoute(file) + "@" + file.revision(), file.path());
    }

    private void add(Origin origin, String path, Blob blob, String repository, String pathThere) {
        db.insertInto(UPLOADS)
                .set(db.newRecord(UPLOADS)
                        .setJobId(origin.jobId())
                        .setPath(path)
                        .setSha256(blob.sha256())
                        .setBytes(blob.bytes())
                        .setProjectId(origin.projectId())
                        .setRepository(repository)
                        .setPathThere(pathThere))
                .onConflictDoNothing()
                .execute();
    }

    private static String under(String folder, String path) {
        return folder.isEmpty() ? path : folder + "/" + path;
    }
}
