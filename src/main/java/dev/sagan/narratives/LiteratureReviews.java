package dev.sagan.narratives;

import static dev.sagan.platform.schema.Tables.LITERATURE_REVIEWS;

import dev.sagan.journal.DailyLog;
import dev.sagan.journal.LogEntry;
import dev.sagan.platform.Json;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.LiteratureReviewsRecord;
import dev.sagan.platform.tasks.Tasks;
import dev.sagan.projects.Projects;
import dev.sagan.schedules.OwnersCalendar;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.Timeline;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

@Service
public class LiteratureReviews {
    private final DSLContext db;
    private final Transactions transactions;
    private final Tasks tasks;
    private final Projects projects;
    private final Timeline timeline;
    private final Changes changes;
    private final DailyLog log;
    private final OwnersCalendar calendar;

    LiteratureReviews(
            DSLContext db,
            Transactions transactions,
            Tasks tasks,
            Projects projects,
            Timeline timeline,
            Changes changes,
            DailyLog log,
            OwnersCalendar calendar) {
        this.db = db;
        this.transactions = transactions;
        this.tasks = tasks;
        this.projects = projects;
        this.timeline = timeline;
        this.changes = changes;
        this.log = log;
        this.calendar = calendar;
    }

    /** While one is being written, asking again gives that one. */
    public LiteratureReview start(UUID projectId, Actor actor) {
        return transactions.call(() -> {
            UUID id = UUID.randomUUID();
            int added = db.insertInto(LITERATURE_REVIEWS)
                    .set(new LiteratureReviewsRecord()
                            .setId(id)
                            .setProjectId(projects.get(projectId).id()))
                    .onConflictDoNothing()
                    .execute();
            if (added > 0) {
                timeline.explain(
                        EntityKind.PROJECT,
                        projectId,
                        actor,
                        "Asked for a literature review",
                        "It will be a draft narrative.");
                tasks.enqueue(new WriteLiteratureReview(id));
                changes.announce(projectId);
            }
            return latest(projectId).orElseThrow();
        });
    }

    public Optional<LiteratureReview> latest(UUID projectId) {
        return db.selectFrom(LITERATURE_REVIEWS)
                .where(LITERATURE_REVIEWS.PROJECT_ID.eq(projectId))
                .orderBy(LITERATURE_REVIEWS.CREATED_AT.desc())
                .limit(1)
                .fetchOptional(LiteratureReviews::read);
    }

    LiteratureReview get(UUID id) {
        return read(db.fetchSingle(LITERATURE_REVIEWS, LITERATURE_REVIEWS.ID.eq(id)));
    }

    Optional<ReadingList> readingOf(UUID id) {
        return Optional.ofNullable(Json.fromNullableColumn(
                db.fetchSingle(LITERATURE_REVIEWS, LITERATURE_REVIEWS.ID.eq(id)).getReading(), ReadingList.class));
    }

    ReadingList keepReading(UUID id, ReadingList reading) {
        db.update(LITERATURE_REVIEWS)
                .set(LITERATURE_REVIEWS.READING, Json.toColumn(reading))
                .where(LITERATURE_REVIEWS.ID.eq(id))
                .execute();
        return reading;
    }

    /** Empty if it has ended. */
    Optional<LiteratureReview> lockOpen(UUID id) {
        return db.selectFrom(LITERATURE_REVIEWS)
                .where(LITERATURE_REVIEWS.ID.eq(id), LITERATURE_REVIEWS.COMPLETED_AT.isNull())
                .forUpdate()
                .fetchOptional(LiteratureReviews::read);
    }

    void end(LiteratureReview review, @Nullable Narrative draft, String note) {
        if (draft != null) {
            log.add(
                    calendar.today(),
                    LogEntry.Kind.NOTE,
                    "A literature review is drafted. " + note,
                    draft.entity(),
                    Actor.SYSTEM);
        }
        db.update(LITERATURE_REVIEWS)
                .set(new LiteratureReviewsRecord()
                        .setNarrativeId(draft == null ? null : draft.id())
                        .setNote(note)
                        .setCompletedAt(Instant.now()))
                .where(LITERATURE_REVIEWS.ID.eq(review.id()))
                .execute();
        changes.announce(review.projectId());
    }

    private static LiteratureReview read(LiteratureReviewsRecord row) {
        return new LiteratureReview(
                row.getId(),
                row.getProjectId(),
                row.getNarrativeId(),
                row.getNote(),
                row.getCreatedAt(),
                row.getCompletedAt());
    }
}
