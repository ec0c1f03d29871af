package dev.sagan.todos;

import static dev.sagan.platform.schema.Tables.TODOS;

import dev.sagan.experiments.Blocker;
import dev.sagan.experiments.Details;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.TodosRecord;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.NewEvent;
import dev.sagan.timeline.RecordMerged;
import dev.sagan.timeline.Timeline;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

@Service
public class Todos {
    private static final Condition IS_OPEN = TODOS.STATUS.notIn(Arrays.stream(TodoStatus.values())
            .filter(TodoStatus::isClosed)
            .map(TodoStatus::code)
            .toList());

    private final DSLContext db;
    private final Transactions transactions;
    private final Timeline timeline;
    private final Changes changes;

    Todos(DSLContext db, Transactions transactions, Timeline timeline, Changes changes) {
        this.db = db;
        this.transactions = transactions;
        this.timeline = timeline;
        this.changes = changes;
    }

    /** Nothing starts. */
    public Todo create(TodoDetails details, TodoStatus status, Actor actor) {
        UUID id = UUID.randomUUID();
        return transactions.call(() -> {
            db.executeInsert(rowOf(details).setId(id).setStatus(status.code()).setPhase(Phase.IDLE.code()));
            timeline.append(EntityKind.TODO, id, NewEvent.of(EventType.CREATED, actor, null));
            return get(id);
        });
    }

    public Optional<Todo> find(UUID id) {
        return db.fetchOptional(TODOS, TODOS.ID.eq(id)).map(Todos::read);
    }

    public Todo get(UUID id) {
        return find(id).orElseThrow(() -> Refusal.notFound("There is no task " + id + "."));
    }

    public Todo byNumber(int number) {
        return db.fetchOptional(TODOS, TODOS.NUMBER.eq(number))
                .map(Todos::read)
                .orElseThrow(() -> Refusal.notFound("There is no task T" + number + "."));
    }

    /** Until the caller's transaction ends. */
    public Todo lock(UUID id) {
        db.selectOne().from(TODOS).where(TODOS.ID.eq(id)).forNoKeyUpdate().execute();
        return get(id);
    }

    /** All but the archived: open ones first, the soonest due on top, then last updated first. */
    public List<Todo> list(int limit, int offset) {
        return db.selectFrom(TODOS)
                .where(TODOS.STATUS.ne(TodoStatus.ARCHIVED.code()))
                .orderBy(
                        DSL.field(IS_OPEN).desc(),
                        DSL.when(IS_OPEN, TODOS.DUE).asc().nullsLast(),
                        TODOS.UPDATED_AT.desc(),
                        TODOS.NUMBER)
                .limit(limit)
                .offset(offset)
                .fetch(Todos::read);
    }

    /** The soonest due first, then last updated first. */
    public List<Todo> openIn(UUID projectId) {
        return db.selectFrom(TODOS)
                .where(IS_OPEN, TODOS.PROJECT_ID.eq(projectId))
                .orderBy(TODOS.DUE.asc().nullsLast(), TODOS.UPDATED_AT.desc())
                .fetch(Todos::read);
    }

    public List<Todo> withIds(Collection<UUID> ids) {
        return db.fetch(TODOS, TODOS.ID.in(ids)).map(Todos::read);
    }

    /** Those on which Sagan or the owner has a move to make, last updated first. */
    public List<Todo> underWay() {
        return db.selectFrom(TODOS)
                .where(TODOS.PHASE.ne(Phase.IDLE.code()))
                .or(TODOS.STATUS.in(TodoStatus.BLOCKED.code(), TodoStatus.AWAITING_PROMOTION.code()))
                .orderBy(TODOS.UPDATED_AT.desc())
                .fetch(Todos::read);
    }

    public Todo setDetails(UUID id, TodoDetails details) {
        return update(id, rowOf(details));
    }

    /** For the workflow alone, as are the next three. */
    public Todo setProgress(UUID id, TodoProgress progress) {
        return update(
                id,
                new TodosRecord()
                        .setStatus(progress.status().code())
                        .setPhase(progress.phase().code())
                        .setMovedAt(progress.since())
                        .setAttempt(progress.attempt())
                        .setAssignment(Json.toNullableColumn(progress.assignment()))
                        .setBlocker(Json.toNullableColumn(progress.blocker())));
    }

    public Todo setPlan(UUID id, Todo.@Nullable ProposedPlan plan) {
        return update(
                id,
                plan == null
                        ? new TodosRecord().setPlanRunId(null).setPlanMd(null).setPlanApproved(false)
                        : new TodosRecord()
                                .setPlanRunId(plan.runId())
                                .setPlanMd(plan.markdown())
                                .setPlanApproved(plan.approved()));
    }

    public Todo setCommits(UUID id, Todo.Commits commits) {
        return update(id, new TodosRecord().setBaseCommit(commits.base()).setHeadCommit(commits.head()));
    }

    public Todo setConvertedTo(UUID id, UUID experimentId) {
        return update(id, new TodosRecord().setConvertedToId(experimentId));
    }

    @EventListener
    void follow(RecordMerged merge) {
        db.update(TODOS)
                .set(TODOS.LINKED_ID, merge.kept().id())
                .where(TODOS.LINKED_ID.eq(merge.duplicate().id()))
                .execute();
    }

    private Todo update(UUID id, TodosRecord changed) {
        db.update(TODOS)
                .set(changed.setUpdatedAt(Instant.now()))
                .where(TODOS.ID.eq(id))
                .execute();
        changes.announce(id);
        return get(id);
    }

    private static TodosRecord rowOf(TodoDetails details) {
        Entity linked = details.linked();
        return new TodosRecord()
                .setText(details.text())
                .setBodyMd(details.bodyMd())
                .setPriority(details.priority().code())
                .setOwnerNote(details.ownerNote())
                .setLinkedKind(linked == null ? null : linked.kind().code())
                .setLinkedId(linked == null ? null : linked.id())
                .setProjectId(details.projectId())
                .setIntentMode(
                        details.intent() == null ? null : details.intent().code())
                .setDue(details.due());
    }

    private static Todo read(TodosRecord row) {
        return new Todo(
                row.getId(),
                row.getNumber(),
                new TodoDetails(
                        row.getText(),
                        row.getBodyMd(),
                        Coded.parse(Details.Priority.class, row.getPriority()),
                        row.getOwnerNote(),
                        row.getLinkedId() == null
                                ? null
                                : new Entity(Coded.parse(EntityKind.class, row.getLinkedKind()), row.getLinkedId()),
                        row.getProjectId(),
                        row.getIntentMode() == null ? null : Coded.parse(TodoDetails.Intent.class, row.getIntentMode()),
                        row.getDue()),
                new TodoProgress(
                        Coded.parse(TodoStatus.class, row.getStatus()),
                        Coded.parse(Phase.class, row.getPhase()),
                        row.getMovedAt(),
                        row.getAttempt(),
                        Json.fromNullableColumn(row.getAssignment(), Assignment.class),
                        Json.fromNullableColumn(row.getBlocker(), Blocker.class)),
                row.getPlanMd() == null
                        ? null
                        : new Todo.ProposedPlan(row.getPlanRunId(), row.getPlanMd(), row.getPlanApproved()),
                row.getHeadCommit() == null ? null : new Todo.Commits(row.getBaseCommit(), row.getHeadCommit()),
                row.getConvertedToId(),
                row.getCreatedAt(),
                row.getUpdatedAt());
    }
}
