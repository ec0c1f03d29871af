package dev.sagan.knowledge;

import static dev.sagan.platform.schema.Tables.EDGES;

import dev.sagan.discussion.Topic;
import dev.sagan.discussion.Topics;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.EdgesRecord;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.RecordMerged;
import dev.sagan.timeline.Timeline;
import dev.sagan.timeline.Trail;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/** Keeps the typed links between records of any kind. */
@Service
public class Links {

    public static final int LONGEST_NOTE = 2000;

    private final DSLContext db;
    private final Transactions transactions;
    private final Topics topics;
    private final Timeline timeline;
    private final Changes changes;

    Links(DSLContext db, Transactions transactions, Topics topics, Timeline timeline, Changes changes) {
        this.db = db;
        this.transactions = transactions;
        this.topics = topics;
        this.timeline = timeline;
        this.changes = changes;
    }

    /** Empty if that link is there already. A record that was merged into another stands for that one. */
    public Optional<Link> add(Entity source, LinkType type, Entity target, @Nullable String note, Actor actor) {
        if (note != null && note.length() > LONGEST_NOTE) {
            throw Refusal.invalid("A link's note has at most " + LONGEST_NOTE + " characters.");
        }
        return transactions.call(() -> {
            Entity from = topics.of(source).entity();
            Topic end = topics.of(target);
            Entity to = end.entity();
            if (from.equals(to)) {
                throw Refusal.invalid("A record cannot be linked to itself. Name another one.");
            }
            Optional<Link> added = db.insertInto(EDGES)
                    .set(new EdgesRecord()
                            .setId(UUID.randomUUID())
                            .setFromKind(from.kind().code())
                            .setFromId(from.id())
                            .setToKind(to.kind().code())
                            .setToId(to.id())
                            .setType(type.code())
                            .setNote(
                                    note == null
                                            ? null
                                            : Texts.blankToNull(
                                                    Texts.storable(note).strip())))
                    .onConflictDoNothing()
                    .returning()
                    .fetchOptional(Links::read);
            added.ifPresent(link -> record(link, actor, "It " + type.forward() + " “" + end.title() + "”."));
            return added;
        });
    }

    public Link remove(UUID id, Actor actor) {
        return transactions.call(() -> {
            Link link = db.deleteFrom(EDGES)
                    .where(EDGES.ID.eq(id))
                    .returning()
                    .fetchOptional(Links::read)
                    .orElseThrow(() -> Refusal.notFound("There is no link " + id + "."));
            record(link, actor, "Removed a link of type " + link.type().code() + ".");
            return link;
        });
    }

    /** Those from it and those to it, oldest first. */
    public List<Link> of(Entity entity) {
        return db.selectFrom(EDGES)
                .where(EDGES.FROM_ID.eq(entity.id()).or(EDGES.TO_ID.eq(entity.id())))
                .orderBy(EDGES.CREATED_AT, EDGES.ID)
                .fetch(Links::read);
    }

    @EventListener
    void follow(RecordMerged merge) {
        Entity merged = merge.duplicate();
        Entity kept = merge.kept();
        Actor actor = merge.actor();
        for (Link link : of(merged)) {
            remove(link.id(), actor);
            if (!link.otherThan(merged).equals(kept)) {
                boolean outgoing = link.from().equals(merged);
                add(outgoing ? kept : link.from(), link.type(), outgoing ? link.to() : kept, link.note(), actor);
            }
        }
    }

    private void record(Link link, Actor actor, String what) {
        timeline.explain(
                link.from().kind(),
                link.from().id(),
                actor,
                Trail.LINKS_CHANGED,
                link.note() == null ? what : what + " " + link.note());
        changes.announce(link.from().id());
        changes.announce(link.to().id());
    }

    private static Link read(EdgesRecord row) {
        return new Link(
                row.getId(),
                new Entity(Coded.parse(EntityKind.class, row.getFromKind()), row.getFromId()),
                Coded.parse(LinkType.class, row.getType()),
                new Entity(Coded.parse(EntityKind.class, row.getToKind()), row.getToId()),
                row.getNote(),
                row.getCreatedAt());
    }
}
