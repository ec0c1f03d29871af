package dev.sagan.board;

import static dev.sagan.platform.schema.Tables.AGENT_RUNS;
import static dev.sagan.platform.schema.Tables.BOARD_PLACES;
import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;
import static dev.sagan.platform.schema.Tables.EXPERIMENTS;
import static dev.sagan.platform.schema.Tables.IDEA_CARDS;
import static dev.sagan.platform.schema.Tables.IDEA_SESSIONS;
import static dev.sagan.platform.schema.Tables.REQUESTED_RUNS;
import static dev.sagan.platform.schema.Tables.RETRACTIONS;
import static dev.sagan.platform.schema.Tables.TODOS;
import static java.util.Objects.requireNonNull;

import dev.sagan.agents.AgentRunStatus;
import dev.sagan.experiments.Column;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.ideation.IdeaCard;
import dev.sagan.platform.Coded;
import dev.sagan.results.ResultStatus;
import dev.sagan.todos.Phase;
import dev.sagan.todos.TodoStatus;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Records;
import org.jooq.impl.DSL;
import org.springframework.stereotype.Component;

/** Lists every card, with one narrow query for each table. A new source of cards starts here. */
@Component
class Listings {
    private record Place(Column column, int position) {}

    private final DSLContext db;

    Listings(DSLContext db) {
        this.db = db;
    }

    /** In the order that they have within their columns. */
    List<Listing> all() {
        Map<UUID, Place> places = db.selectFrom(BOARD_PLACES)
                .fetchMap(
                        BOARD_PLACES.RECORD_ID,
                        row -> new Place(Coded.parse(Column.class, row.getStage()), row.getPosition()));
        return Stream.of(experiments(), ideas(), tasks(), results(), questions(places))
                .flatMap(List::stream)
                .map(listing -> {
                    Place place = places.get(listing.id());
                    boolean placed =
                            place != null && place.column() == listing.column() && !Columns.isClosed(listing.column());
                    return placed ? listing.at(requireNonNull(place).position()) : listing;
                })
                .sorted(Listing.ORDER)
                .toList();
    }

    private List<Listing> experiments() {
        return db.select(
                        EXPERIMENTS.ID,
                        EXPERIMENTS.STATUS,
                        EXPERIMENTS.PRIORITY,
                        EXPERIMENTS.PROJECT_ID,
                        EXPERIMENTS.TAGS,
                        EXPERIMENTS.STATUS_CHANGED_AT,
                        EXPERIMENTS.UPDATED_AT)
                .from(EXPERIMENTS)
                .fetch(Records.mapping((id, code, priority, projectId, tags, since, updatedAt) -> {
                    Status status = Coded.parse(Status.class, code);
                    Column column = Experiment.columnOf(status, Coded.parse(Details.Priority.class, priority));
                    CardKind kind = status == Status.PROPOSED ? CardKind.IDEA : CardKind.EXPERIMENT;
                    return new Listing(kind, id, column, projectId, List.of(tags), since, updatedAt, Listing.UNPLACED);
                }));
    }

    private List<Listing> ideas() {
        return db.select(IDEA_CARDS.ID, IDEA_CARDS.STATE, IDEA_SESSIONS.PROJECT_ID, IDEA_CARDS.UPDATED_AT)
                .from(IDEA_CARDS)
                .join(IDEA_SESSIONS)
                .on(IDEA_SESSIONS.ID.eq(IDEA_CARDS.SESSION_ID))
                .where(IDEA_CARDS.PROMOTED_ID.isNull(), IDEA_SESSIONS.ARCHIVED_AT.isNull())
                .fetch(Records.mapping((id, state, projectId, updatedAt) -> new Listing(
                        CardKind.IDEA,
                        id,
                        IdeationCard.columnOf(Coded.parse(IdeaCard.State.class, state)),
                        projectId,
                        List.of(),
                        updatedAt,
                        updatedAt,
                        Listing.UNPLACED)));
    }

    private List<Listing> tasks() {
        return db.select(
                        TODOS.ID,
                        TODOS.STATUS,
                        TODOS.PHASE,
                        TODOS.PRIORITY,
                        TODOS.PROJECT_ID,
                        TODOS.MOVED_AT,
                        TODOS.UPDATED_AT)
                .from(TODOS)
                .fetch(Records.mapping((id, status, phase, priority, projectId, since, updatedAt) -> {
                    Column column = TaskCard.columnOf(
                            Coded.parse(TodoStatus.class, status),
                            Coded.parse(Phase.class, phase),
                            Coded.parse(Details.Priority.class, priority));
                    return new Listing(
                            CardKind.TODO, id, column, projectId, List.of(), since, updatedAt, Listing.UNPLACED);
                }));
    }

    /** The result of an experiment that Sagan drives is on that experiment's card. */
    private List<Listing> results() {
        var code = DSL.when(RETRACTIONS.ID.isNull(), CLEAN_RESULTS.STATUS).otherwise(ResultStatus.RETRACTED.code());
        return db.select(CLEAN_RESULTS.ID, code, EXPERIMENTS.PROJECT_ID, EXPERIMENTS.TAGS, CLEAN_RESULTS.UPDATED_AT)
                .from(CLEAN_RESULTS)
                .leftJoin(RETRACTIONS)
                .on(RETRACTIONS.CLEAN_RESULT_ID.eq(CLEAN_RESULTS.ID))
                .leftJoin(EXPERIMENTS)
                .on(EXPERIMENTS.ID.eq(CLEAN_RESULTS.EXPERIMENT_ID))
                .where(EXPERIMENTS.ROUTE.isNull())
                .fetch(Records.mapping((id, status, projectId, tags, updatedAt) -> new Listing(
                        CardKind.CLEAN_RESULT,
                        id,
                        ResultCard.columnOf(Coded.parse(ResultStatus.class, status)),
                        projectId,
                        tags == null ? List.of() : List.of(tags),
                        updatedAt,
                        updatedAt,
                        Listing.UNPLACED)));
    }

    private List<Listing> questions(Map<UUID, Place> places) {
        return db.select(AGENT_RUNS.ID, AGENT_RUNS.STATUS, AGENT_RUNS.PROJECT_ID, AGENT_RUNS.UPDATED_AT)
                .from(AGENT_RUNS)
                .join(REQUESTED_RUNS)
                .on(REQUESTED_RUNS.AGENT_RUN_ID.eq(AGENT_RUNS.ID))
                .where(REQUESTED_RUNS.TODO_ID.isNull())
                .fetch(Records.mapping((id, status, projectId, updatedAt) -> {
                    Place place = places.get(id);
                    Column column = AutomationCard.columnOf(
                            Coded.parse(AgentRunStatus.class, status), place == null ? null : place.column());
                    return new Listing(
                            CardKind.AUTOMATION,
                            id,
                            column,
                            projectId,
                            List.of(),
                            updatedAt,
                            updatedAt,
                            Listing.UNPLACED);
                }));
    }
}
