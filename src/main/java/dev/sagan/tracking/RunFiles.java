package dev.sagan.tracking;

import static dev.sagan.platform.schema.Tables.METRIC_RUN_FILES;

import dev.sagan.artifacts.Blob;
import dev.sagan.artifacts.BlobStore;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** What a run logs as MLflow artifacts. They are not a job's declared outputs, and nothing is judged by them. */
@Service
public class RunFiles {
    public record LoggedFile(String path, String sha256, long bytes) {}

    private static final int LONGEST_PATH = 600;
    private static final Pattern UNFIT = Pattern.compile("(^|/)\\.{0,2}(/|$)|\\p{Cc}");

    private final DSLContext db;
    private final BlobStore blobs;
    private final RunLog log;
    private final MetricNews news;

    RunFiles(DSLContext db, BlobStore blobs, RunLog log, MetricNews news) {
        this.db = db;
        this.blobs = blobs;
        this.log = log;
        this.news = news;
    }

    /** Streams the content into the store, and replaces any file of that path. {@code expectedBytes} is 0 if unknown. */
    public void put(Reach reach, MetricRun run, String path, long expectedBytes, InputStream content)
            throws IOException {
        if (path.length() > LONGEST_PATH || UNFIT.matcher(path).find()) {
            throw Refusal.invalid("An artifact needs a path of at most " + LONGEST_PATH
                    + " characters, such as plots/loss.png, with no . or .. in it.");
        }
        log.requireWritable(reach, run.id());
        blobs.requireRoom(expectedBytes);
        Blob blob = blobs.put(content::transferTo);
        var row = db.newRecord(METRIC_RUN_FILES)
                .setRunId(run.id())
                .setPath(path)
                .setSha256(blob.sha256())
                .setBytes(blob.bytes());
        db.insertInto(METRIC_RUN_FILES)
                .set(row)
                .onConflict(METRIC_RUN_FILES.RUN_ID, METRIC_RUN_FILES.PATH)
                .doUpdate()
                .set(row)
                .execute();
        news.changed(run.id(), run.experimentId());
    }

    /** All files in a folder, at any depth, by path. The empty folder is the top. */
    public List<LoggedFile> under(MetricRun run, String folder) {
        return db.selectFrom(METRIC_RUN_FILES)
                .where(METRIC_RUN_FILES.RUN_ID.eq(run.id()), isUnder(folder))
                .orderBy(METRIC_RUN_FILES.PATH)
                .fetch(row -> new LoggedFile(row.getPath(), row.getSha256(), row.getBytes()));
    }

    /** Where the file can be read, once it has been checked against its hash. */
    public Path open(MetricRun run, String path) {
        String sha256 = db.fetchOptional(
                        METRIC_RUN_FILES,
                        METRIC_RUN_FILES.RUN_ID.eq(run.id()),
                        METRIC_RUN_FILES.PATH.eq(Texts.storable(path)))
                .orElseThrow(() -> Refusal.notFound("Run " + run.name() + " has no artifact " + path + "."))
                .getSha256();
        try {
            blobs.verify(sha256);
        } catch (IOException e) {
            throw Refusal.conflict("artifact_damaged", "Cannot send " + path + ": " + e.getMessage() + ".");
        }
        return blobs.file(sha256);
    }

    /** Of a file or a folder. The content stays in the store, where something else may have the same. */
    public void delete(Reach reach, MetricRun run, String path) {
        log.requireWritable(reach, run.id());
        db.deleteFrom(METRIC_RUN_FILES)
                .where(METRIC_RUN_FILES.RUN_ID.eq(run.id()), isUnder(path).or(METRIC_RUN_FILES.PATH.eq(path)))
                .execute();
        news.changed(run.id(), run.experimentId());
    }

    private static Condition isUnder(String folder) {
        return METRIC_RUN_FILES.PATH.startsWith(folder.isEmpty() ? "" : Texts.storable(folder) + "/");
    }
}
