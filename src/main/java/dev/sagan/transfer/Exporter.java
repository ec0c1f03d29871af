package dev.sagan.transfer;

import static dev.sagan.platform.schema.Tables.ARTIFACTS;
import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;
import static dev.sagan.platform.schema.Tables.COMMENTS;
import static dev.sagan.platform.schema.Tables.EXPERIMENTS;
import static dev.sagan.platform.schema.Tables.IMPORTED_FILES;
import static dev.sagan.platform.schema.Tables.JOBS;
import static dev.sagan.platform.schema.Tables.PLAN_VERSIONS;
import static dev.sagan.platform.schema.Tables.PROJECTS;
import static dev.sagan.platform.schema.Tables.WORKFLOW_EVENTS;

import dev.sagan.access.Account;
import dev.sagan.access.Accounts;
import dev.sagan.artifacts.BlobStore;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.schema.tables.records.CommentsRecord;
import dev.sagan.platform.schema.tables.records.ExperimentsRecord;
import dev.sagan.platform.schema.tables.records.PlanVersionsRecord;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** An experiment as a task folder: the files that it was imported from, if any, and what has happened to it here. */
@Service
public class Exporter {
    static final String PLAN_TIMES = "sagan_plan_times";

    public record Entry(int number, String title, String kind) {}

    private final DSLContext db;
    private final ImportedFolders folders;
    private final BlobStore blobs;
    private final Accounts accounts;

    Exporter(DSLContext db, ImportedFolders folders, BlobStore blobs, Accounts accounts) {
        this.db = db;
        this.folders = folders;
        this.blobs = blobs;
        this.accounts = accounts;
    }

    public List<Entry> entries() {
        return db.select(EXPERIMENTS.NUMBER, EXPERIMENTS.TITLE, EXPERIMENTS.KIND)
                .from(EXPERIMENTS)
                .orderBy(EXPERIMENTS.NUMBER)
                .fetch(row -> new Entry(row.value1(), row.value2(), row.value3()));
    }

    /** Only a file that some folder lists. The store holds other things too. */
    public InputStream open(String sha256) throws IOException {
        if (!db.fetchExists(IMPORTED_FILES, IMPORTED_FILES.SHA256.eq(sha256), IMPORTED_FILES.CONTENT.isNull())
                && !db.fetchExists(ARTIFACTS, ARTIFACTS.SHA256.eq(sha256))) {
            throw Refusal.notFound("No task has a file with that hash.");
        }
        try {
            return blobs.open(sha256, 0);
        } catch (FileNotFoundException e) {
            throw Refusal.notFound(String.valueOf(e.getMessage()));
        }
    }

    public TaskFolder folder(int number) {
        ExperimentsRecord task = db.fetchOptional(EXPERIMENTS, EXPERIMENTS.NUMBER.eq(number))
                .orElseThrow(() -> Refusal.notFound("There is no experiment #" + number + "."));
        Status status = Coded.parse(Status.class, task.getStatus());
        TaskFolder source = folders.of(task).orElseGet(() -> new TaskFolder(number, status, List.of()));
        Map<String, FolderFile> files = new TreeMap<>();
        Consumer<FolderFile> put = file -> files.put(file.path(), file);
        source.files().forEach(put);
        Map<Integer, String> planTimes = new TreeMap<>();
        for (PlanVersionsRecord plan : db.fetch(PLAN_VERSIONS, PLAN_VERSIONS.EXPERIMENT_ID.eq(task.getId()))) {
            files.computeIfAbsent(
                    FolderFile.planPath(plan.getVersion()), path -> FolderFile.of(path, plan.getMarkdown()));
            planTimes.put(plan.getVersion(), plan.getCreatedAt().toString());
        }
        put.accept(body(task, source, planTimes));
        events(task.getId(), source).ifPresent(put);
        comments(task.getId(), source).ifPresent(put);
        db.fetch(CLEAN_RESULTS, CLEAN_RESULTS.EXPERIMENT_ID.eq(task.getId()))
                .forEach(result -> put.accept(FolderFile.of(
                        "results/" + result.getId() + ".md",
                        "# " + result.getTitle() + "\n\n" + result.getClaim() + "\n\n" + result.getBodyMd())));
        db.select(ARTIFACTS.JOB_ID, JOBS.NAME, ARTIFACTS.PATH, ARTIFACTS.SHA256, ARTIFACTS.BYTES)
                .from(ARTIFACTS)
                .join(JOBS)
                .on(JOBS.ID.eq(ARTIFACTS.JOB_ID))
                .where(ARTIFACTS.EXPERIMENT_ID.eq(task.getId()))
                .forEach(row -> put.accept(new FolderFile(
                        "artifacts/" + row.value2() + "-" + row.value1() + "/" + row.value3(),
                        row.value4(),
                        row.value5(),
                        null)));
        return new TaskFolder(number, status, List.copyOf(files.values()));
    }

    private FolderFile body(ExperimentsRecord task, TaskFolder source, Map<Integer, String> planTimes) {
        Optional<FolderFile> file = source.file(FolderFile.BODY);
        FrontMatter front = file.map(body -> FrontMatter.parse(body.text())).orElse(new FrontMatter(Map.of(), ""));
        Head head = Head.of(task);
        Map<String, Object> said = Head.of(front, task.getNumber()).keys();
        Map<String, Object> keys = new LinkedHashMap<>(front.keys());
        head.keys().forEach((key, value) -> {
            if (!value.equals(said.get(key)) || (file.isEmpty() && !value.equals(""))) {
                keys.put(key, value);
            }
        });
        if (task.getParentExperimentId() != null) {
            int parent = db.fetchSingle(EXPERIMENTS, EXPERIMENTS.ID.eq(task.getParentExperimentId()))
                    .getNumber();
            if (!front.text("parent_id").equals(String.valueOf(parent))) {
                keys.put("parent_id", parent);
            }
        }
        if (task.getProjectId() != null) {
            keys.put(
                    "sagan_project",
                    db.fetchSingle(PROJECTS, PROJECTS.ID.eq(task.getProjectId()))
                            .getSlug());
        }
        if (task.getConfigYaml() != null) {
            keys.put("sagan_config", task.getConfigYaml());
        }
        boolean plannedHere = planTimes.keySet().stream()
                .anyMatch(version -> source.file(FolderFile.planPath(version)).isEmpty());
        if (file.isPresent()
                && !plannedHere
                && keys.equals(front.keys())
                && head.body().equals(front.body())) {
            return file.get();
        }
        keys.putIfAbsent("created_at", task.getCreatedAt().toString());
        keys.putIfAbsent("sagan_id", task.getId().toString());
        if (!planTimes.isEmpty()) {
            keys.put(PLAN_TIMES, planTimes);
        }
        return FolderFile.of(FolderFile.BODY, new FrontMatter(keys, head.body()).write());
    }

    private Optional<FolderFile> events(UUID task, TaskFolder source) {
        Set<UUID> written = LogLine.read(task, source.logs(FolderFile.EVENTS), problem -> {}).stream()
                .map(LogLine::id)
                .collect(Collectors.toSet());
        Map<String, Integer> versions = new HashMap<>();
        List<String> lines = linesOf(source, FolderFile.EVENTS);
        int imported = lines.size();
        for (var event : db.selectFrom(WORKFLOW_EVENTS)
                .where(WORKFLOW_EVENTS.ENTITY_ID.eq(task))
                .orderBy(WORKFLOW_EVENTS.POSITION)
                .fetch()) {
            int version = versions.merge(EventLines.kind(event), 1, Integer::sum);
            if (!written.contains(event.getId())) {
                lines.add(EventLines.line(event, version));
            }
        }
        return lines.size() == imported ? Optional.empty() : Optional.of(log(FolderFile.EVENTS, lines));
    }

    private Optional<FolderFile> comments(UUID task, TaskFolder source) {
        Map<UUID, CommentsRecord> unwritten = new LinkedHashMap<>(db.selectFrom(COMMENTS)
                .where(COMMENTS.ENTITY_ID.eq(task))
                .orderBy(COMMENTS.POSITION)
                .fetchMap(COMMENTS.ID));
        List<String> lines = linesOf(source, FolderFile.COMMENTS);
        Map<UUID, String> names = new HashMap<>();
        // From the end, so that the numbers of the other lines hold when one is removed.
        for (LogLine line : LogLine.read(
                        task, source.file(FolderFile.COMMENTS).stream().toList(), problem -> {})
                .reversed()) {
            CommentsRecord comment = unwritten.remove(line.id());
            names.put(line.id(), line.text("id"));
            if (comment == null) {
                lines.remove(line.number() - 1);
            } else if (!CommentLines.says(line, comment)) {
                lines.set(line.number() - 1, CommentLines.revised(line, comment));
            }
        }
        for (CommentsRecord comment : unwritten.values()) {
            UUID parent = comment.getParentCommentId();
            String guest = Optional.ofNullable(comment.getAuthorUserId())
                    .map(accounts::get)
                    .filter(account -> account.role() != Account.Role.OWNER)
                    .map(Account::name)
                    .orElse(null);
            lines.add(CommentLines.line(
                    comment, guest, parent == null ? null : names.getOrDefault(parent, parent.toString())));
        }
        return lines.equals(linesOf(source, FolderFile.COMMENTS))
                ? Optional.empty()
                : Optional.of(log(FolderFile.COMMENTS, lines));
    }

    private static List<String> linesOf(TaskFolder source, String path) {
        return new ArrayList<>(
                source.file(path).map(FolderFile::text).orElse("").lines().toList());
    }

    private static FolderFile log(String path, List<String> lines) {
        return FolderFile.of(path, lines.stream().map(line -> line + "\n").collect(Collectors.joining()));
    }
}
