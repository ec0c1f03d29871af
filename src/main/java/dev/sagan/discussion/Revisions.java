package dev.sagan.discussion;

import static dev.sagan.platform.schema.Tables.REVISIONS;

import dev.sagan.platform.Json;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.RevisionsRecord;
import dev.sagan.results.Rewrite;
import dev.sagan.timeline.Entity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** A record has at most one that is open. The caller holds the record's lock. */
@Service
public class Revisions {

    private final DSLContext db;
    private final Comments comments;

    Revisions(DSLContext db, Comments comments) {
        this.db = db;
        this.comments = comments;
    }

    public Revision begin(Entity about, String base, @Nullable String baseText, List<CommentThread> threads) {
        List<Rewrite.Ask> asks = new ArrayList<>();
        threads.forEach(
                thread -> asks.add(new Rewrite.Ask("C" + (asks.size() + 1), thread.id(), false, thread.transcript())));
        db.executeInsert(new RevisionsRecord()
                .setId(UUID.randomUUID())
                .setEntityKind(about.kind().code())
                .setEntityId(about.id())
                .setBase(base)
                .setBaseText(baseText)
                .setAsks(Json.toColumn(asks)));
        return open(about).orElseThrow();
    }

    public void setRun(Revision revision, UUID runId) {
        update(revision, new RevisionsRecord().setAgentRunId(runId));
    }

    public void end(Revision revision, @Nullable String setback) {
        update(
                revision,
                new RevisionsRecord().setEnded(true).setSetback(setback == null ? null : Texts.storable(setback)));
    }

    public Optional<Revision> latest(Entity about) {
        return db.selectFrom(REVISIONS)
                .where(REVISIONS.ENTITY_ID.eq(about.id()))
                .orderBy(REVISIONS.POSITION.desc())
                .limit(1)
                .fetchOptional(row -> new Revision(
                        row.getId(),
                        about,
                        row.getAgentRunId(),
                        row.getBase(),
                        List.of(Json.fromColumn(row.getAsks(), Rewrite.Ask[].class)),
                        row.getEnded(),
                        row.getSetback()));
    }

    /** The texts that a revision took the place of, newest first. None for a record that keeps its own versions. */
    public List<String> replacedTexts(Entity about) {
        return db.select(REVISIONS.BASE_TEXT)
                .from(REVISIONS)
                .where(
                        REVISIONS.ENTITY_ID.eq(about.id()),
                        REVISIONS.ENDED.isTrue(),
                        REVISIONS.SETBACK.isNull(),
                        REVISIONS.BASE_TEXT.isNotNull())
                .orderBy(REVISIONS.POSITION.desc())
                .fetch(REVISIONS.BASE_TEXT);
    }

    public Optional<Revision> open(Entity about) {
        return latest(about).filter(revision -> !revision.ended());
    }

    private void update(Revision revision, RevisionsRecord changed) {
        db.update(REVISIONS).set(changed).where(REVISIONS.ID.eq(revision.id())).execute();
        comments.announce(revision.about());
    }
}
