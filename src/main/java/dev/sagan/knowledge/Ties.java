package dev.sagan.knowledge;

import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;
import static dev.sagan.platform.schema.Tables.EXPERIMENTS;
import static dev.sagan.platform.schema.Tables.TODOS;
import static java.util.Objects.requireNonNull;

import dev.sagan.access.Caller;
import dev.sagan.access.Permissions;
import dev.sagan.platform.Coded;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.TableField;
import org.springframework.stereotype.Service;

/** Gathers all that joins a record to others, and shows a guest only the records that they may read. */
@Service
public class Ties {

    private final DSLContext db;
    private final Links links;
    private final BackLinks backLinks;
    private final RecordNames names;
    private final Permissions permissions;

    Ties(DSLContext db, Links links, BackLinks backLinks, RecordNames names, Permissions permissions) {
        this.db = db;
        this.links = links;
        this.backLinks = backLinks;
        this.names = names;
        this.permissions = permissions;
    }

    /** Refuses a reader who may not read the record itself. */
    public List<Tie> of(Entity record, Caller reader) {
        permissions.requireRead(reader, record);
        List<Tie> all = forOwner(record);
        return reader.isOwner()
                ? all
                // A guest is not shown every comment on a record that they may read.
                : all.stream()
                        .filter(tie -> tie.origin() != Tie.Origin.COMMENT && permissions.mayRead(reader, tie.other()))
                        .map(Tie::withoutNote)
                        .toList();
    }

    /** Links first. A mention is left out where the two records are joined more closely. */
    public List<Tie> forOwner(Entity record) {
        List<Tie> ties = new ArrayList<>();
        links.of(record).stream()
                .map(link -> Tie.of(link, record))
                .filter(tie -> names.exists(tie.other()))
                .forEach(ties::add);
        ties.addAll(ofRecords(record));
        Set<Entity> close = ties.stream().map(Tie::other).collect(Collectors.toCollection(HashSet::new));
        close.add(record);
        mentions(record).filter(tie -> !close.contains(tie.other())).forEach(ties::add);
        return ties;
    }

    private Stream<Tie> mentions(Entity record) {
        Stream<Tie> outgoing =
                backLinks.mentionedBy(record).stream().map(other -> new Tie(other, Tie.Origin.MENTION, true, null));
        Integer number = record.kind() == EntityKind.EXPERIMENT
                ? db.fetchValue(EXPERIMENTS.NUMBER, EXPERIMENTS.ID.eq(record.id()))
                : null;
        if (number == null) {
            return outgoing;
        }
        List<Entity> mentioning = backLinks.mentioning(number);
        return Stream.of(
                        outgoing,
                        mentioning.stream().map(other -> new Tie(other, Tie.Origin.MENTION, false, null)),
                        backLinks.discussing(number).stream()
                                .filter(other -> !mentioning.contains(other) && names.exists(other))
                                .map(other -> new Tie(other, Tie.Origin.COMMENT, false, null)))
                .flatMap(some -> some);
    }

    /** What the records' own fields say. */
    private List<Tie> ofRecords(Entity record) {
        List<Tie> ties = new ArrayList<>();
        ties.addAll(along(
                record, Tie.Origin.BELIEF_TESTED, EntityKind.EXPERIMENT, EXPERIMENTS.BELIEF_ID, EntityKind.BELIEF));
        ties.addAll(along(
                record,
                Tie.Origin.RESULT,
                EntityKind.CLEAN_RESULT,
                CLEAN_RESULTS.EXPERIMENT_ID,
                EntityKind.EXPERIMENT));
        ties.addAll(along(
                record,
                Tie.Origin.FOLLOW_UP,
                EntityKind.EXPERIMENT,
                EXPERIMENTS.PARENT_EXPERIMENT_ID,
                EntityKind.EXPERIMENT));
        db
                .select(TODOS.ID, TODOS.LINKED_KIND, TODOS.LINKED_ID)
                .from(TODOS)
                .where(TODOS.LINKED_ID
                        .eq(record.id())
                        .or(TODOS.ID.eq(record.id()).and(TODOS.LINKED_ID.isNotNull())))
                .orderBy(TODOS.NUMBER)
                .fetch(row -> row.value1().equals(record.id())
                        ? new Tie(
                                new Entity(Coded.parse(EntityKind.class, row.value2()), row.value3()),
                                Tie.Origin.TASK,
                                true,
                                null)
                        : new Tie(new Entity(EntityKind.TODO, row.value1()), Tie.Origin.TASK, false, null))
                .stream()
                .filter(tie -> names.exists(tie.other()))
                .forEach(ties::add);
        return ties;
    }

    /** Both ways along a column by which a record of one kind points to one of another. */
    private List<Tie> along(
            Entity record, Tie.Origin origin, EntityKind from, TableField<?, UUID> pointer, EntityKind to) {
        if (record.kind() != from && record.kind() != to) {
            return List.of();
        }
        Table<?> table = requireNonNull(pointer.getTable());
        Field<UUID> id = requireNonNull(table.field("id", UUID.class));
        return db.select(id, pointer)
                .from(table)
                .where(pointer.eq(record.id()).or(id.eq(record.id()).and(pointer.isNotNull())))
                .orderBy(table.field("created_at"))
                .fetch(row -> row.value1().equals(record.id())
                        ? new Tie(new Entity(to, row.value2()), origin, true, null)
                        : new Tie(new Entity(from, row.value1()), origin, false, null));
    }
}
