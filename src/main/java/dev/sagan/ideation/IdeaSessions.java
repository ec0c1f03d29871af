package dev.sagan.ideation;

import static dev.sagan.platform.schema.Tables.IDEA_SESSIONS;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.IdeaSessionsRecord;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.RecordMerged;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

@Service
public class IdeaSessions {
    private final DSLContext db;
    private final Transactions transactions;
    private final Seeds seeds;
    private final Changes changes;

    IdeaSessions(DSLContext db, Transactions transactions, Seeds seeds, Changes changes) {
        this.db = db;
        this.transactions = transactions;
        this.seeds = seeds;
        this.changes = changes;
    }

    /** The deck is made now, from the record as it stands. Without a title, the session takes the record's. */
    public IdeaSession start(Entity source, @Nullable String title, Actor actor) {
        Seed seed = seeds.of(source);
        String name = Texts.storable(requireNonNullElse(Texts.blankToNull(title), seed.title()))
                .strip();
        UUID id = UUID.randomUUID();
        db.executeInsert(new IdeaSessionsRecord()
                .setId(id)
                .setTitle(Texts.cut(name, IdeaSession.LONGEST_TITLE))
                .setSourceKind(source.kind().code())
                .setSourceId(source.id())
                .setProjectId(seed.projectId())
                .setPromptDeck(Json.toColumn(seed.deck()))
                .setCreatedBy(actor.userId()));
        return get(id);
    }

    /** The record's latest session that is active, with its deck brought up to date, or else a new one. */
    public IdeaSession resumeOrStart(Entity source, Actor actor) {
        Seed seed = seeds.of(source);
        return db.select(IDEA_SESSIONS.ID)
                .from(IDEA_SESSIONS)
                .where(IDEA_SESSIONS.SOURCE_ID.eq(source.id()), IDEA_SESSIONS.ARCHIVED_AT.isNull())
                .orderBy(IDEA_SESSIONS.CREATED_AT.desc())
                .limit(1)
                .fetchOptional(IDEA_SESSIONS.ID)
                .map(id -> update(
                        id,
                        new IdeaSessionsRecord()
                                .setPromptDeck(Json.toColumn(seed.deck()))
                                .setProjectId(seed.projectId())))
                .orElseGet(() -> start(source, null, actor));
    }

    /** What is null stays as it is. */
    public IdeaSession change(UUID id, @Nullable String notesMd, IdeaSession.@Nullable Status status) {
        if (notesMd != null && notesMd.length() > IdeaSession.LONGEST_NOTES) {
            throw Refusal.invalid(
                    "A session's notes have at most " + IdeaSession.LONGEST_NOTES + " characters. Shorten them.");
        }
        return transactions.call(() -> {
            IdeaSession before = lock(id);
            var row = new IdeaSessionsRecord();
            if (notesMd != null) {
                row.setNotesMd(Texts.blankToNull(Texts.storable(notesMd)));
            }
            if (status != null && status != before.status()) {
                row.setArchivedAt(status == IdeaSession.Status.ARCHIVED ? Instant.now() : null);
            }
            return update(id, row);
        });
    }

    public IdeaSession get(UUID id) {
        return db.fetchOptional(IDEA_SESSIONS, IDEA_SESSIONS.ID.eq(id))
                .map(IdeaSessions::read)
                .orElseThrow(() -> Refusal.notFound("There is no ideation session " + id + "."));
    }

    /** Active ones first, then last updated first. */
    public List<IdeaSession> list(int limit, int offset) {
        return db.selectFrom(IDEA_SESSIONS)
                .orderBy(IDEA_SESSIONS.ARCHIVED_AT.isNotNull(), IDEA_SESSIONS.UPDATED_AT.desc(), IDEA_SESSIONS.ID)
                .limit(limit)
                .offset(offset)
                .fetch(IdeaSessions::read);
    }

    IdeaSession lock(UUID id) {
        db.selectOne()
                .from(IDEA_SESSIONS)
                .where(IDEA_SESSIONS.ID.eq(id))
                .forNoKeyUpdate()
                .execute();
        return get(id);
    }

    IdeaSession update(UUID id, IdeaSessionsRecord changed) {
        db.update(IDEA_SESSIONS)
                .set(changed.setUpdatedAt(Instant.now()))
                .where(IDEA_SESSIONS.ID.eq(id))
                .execute();
        changes.announce(id);
        return get(id);
    }

    @EventListener
    void follow(RecordMerged merge) {
        db.update(IDEA_SESSIONS)
                .set(IDEA_SESSIONS.SOURCE_ID, merge.kept().id())
                .where(IDEA_SESSIONS.SOURCE_ID.eq(merge.duplicate().id()))
                .execute();
    }

    private static IdeaSession read(IdeaSessionsRecord row) {
        return new IdeaSession(
                row.getId(),
                row.getTitle(),
                new Entity(Coded.parse(EntityKind.class, row.getSourceKind()), row.getSourceId()),
                row.getProjectId(),
                row.getNotesMd(),
                List.of(Json.fromColumn(row.getPromptDeck(), Prompt[].class)),
                row.getSuggestionId() != null,
                row.getOutcome(),
                row.getCreatedBy(),
                row.getArchivedAt(),
                row.getCreatedAt(),
                row.getUpdatedAt());
    }
}
