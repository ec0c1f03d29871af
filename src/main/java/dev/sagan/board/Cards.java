package dev.sagan.board;

import static dev.sagan.platform.schema.Tables.AGENT_RUNS;
import static dev.sagan.platform.schema.Tables.BOARD_PLACES;
import static dev.sagan.platform.schema.Tables.REQUESTED_RUNS;

import dev.sagan.agents.AgentRunStatus;
import dev.sagan.experiments.Column;
import dev.sagan.experiments.Experiments;
import dev.sagan.ideation.IdeaCard;
import dev.sagan.ideation.IdeaCards;
import dev.sagan.inbox.Label;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.results.CleanResults;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.todos.Todos;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** Reads the records behind cards, with one query for each kind. */
@Service
public class Cards {
    private static final int LONGEST_QUESTION = 160;

    private final DSLContext db;
    private final Experiments experiments;
    private final Todos todos;
    private final CleanResults results;
    private final IdeaCards ideas;

    Cards(DSLContext db, Experiments experiments, Todos todos, CleanResults results, IdeaCards ideas) {
        this.db = db;
        this.experiments = experiments;
        this.todos = todos;
        this.results = results;
        this.ideas = ideas;
    }

    /** An idea that is asked for as an experiment is given as one, and may then be moved as any record may. */
    public Card get(CardKind kind, UUID id) {
        return switch (kind) {
            case EXPERIMENT -> new ExperimentCard(experiments.get(id), kind);
            case IDEA -> ideas.find(id).map(this::ofIdea).orElseGet(() -> ExperimentCard.of(experiments.get(id)));
            case TODO -> new TaskCard(todos.get(id));
            case CLEAN_RESULT -> new ResultCard(results.get(id));
            case AUTOMATION ->
                automations(List.of(id)).stream()
                        .findFirst()
                        .orElseThrow(() -> Refusal.notFound("No card has the id " + id
                                + ". A run that works on an experiment or a task moves with that one's card."));
        };
    }

    /** One that has been promoted is the card of what it became. */
    private Card ofIdea(IdeaCard idea) {
        IdeaCard.Promotion promotion = idea.promotion();
        if (promotion == null) {
            return new IdeationCard(idea);
        }
        return get(promotion.target() == IdeaCard.Target.EXPERIMENT ? CardKind.IDEA : CardKind.TODO, promotion.id());
    }

    /** In the same order. */
    List<Card> of(List<Listing> listings) {
        Map<UUID, Card> cards = new HashMap<>();
        experiments
                .withIds(ids(listings, CardKind.EXPERIMENT, CardKind.IDEA))
                .forEach(experiment -> cards.put(experiment.id(), ExperimentCard.of(experiment)));
        ideas.withIds(ids(listings, CardKind.IDEA)).forEach(idea -> cards.put(idea.id(), new IdeationCard(idea)));
        todos.withIds(ids(listings, CardKind.TODO)).forEach(todo -> cards.put(todo.id(), new TaskCard(todo)));
        results.withIds(ids(listings, CardKind.CLEAN_RESULT))
                .forEach(result -> cards.put(result.id(), new ResultCard(result)));
        automations(ids(listings, CardKind.AUTOMATION)).forEach(card -> cards.put(card.id(), card));
        return listings.stream()
                .map(listing -> cards.get(listing.id()))
                .filter(Objects::nonNull)
                .toList();
    }

    private List<Card> automations(List<UUID> ids) {
        return db.select(
                        AGENT_RUNS.ID,
                        REQUESTED_RUNS.REQUEST,
                        AGENT_RUNS.STATUS,
                        BOARD_PLACES.STAGE,
                        AGENT_RUNS.LAST_ERROR,
                        AGENT_RUNS.CREATED_AT,
                        AGENT_RUNS.UPDATED_AT)
                .from(AGENT_RUNS)
                .join(REQUESTED_RUNS)
                .on(REQUESTED_RUNS.AGENT_RUN_ID.eq(AGENT_RUNS.ID))
                .leftJoin(BOARD_PLACES)
                .on(BOARD_PLACES.RECORD_ID.eq(AGENT_RUNS.ID))
                .where(AGENT_RUNS.ID.in(ids), REQUESTED_RUNS.TODO_ID.isNull())
                .fetch(row -> {
                    UUID id = row.get(AGENT_RUNS.ID);
                    AgentRunStatus status = Coded.parse(AgentRunStatus.class, row.get(AGENT_RUNS.STATUS));
                    String stage = row.get(BOARD_PLACES.STAGE);
                    return new AutomationCard(
                            new Label(
                                    new Entity(EntityKind.AGENT_RUN, id),
                                    "",
                                    Texts.cut(row.get(REQUESTED_RUNS.REQUEST), LONGEST_QUESTION),
                                    "/agent/" + id),
                            status,
                            AutomationCard.columnOf(status, stage == null ? null : Coded.parse(Column.class, stage)),
                            row.get(AGENT_RUNS.LAST_ERROR),
                            row.get(AGENT_RUNS.CREATED_AT),
                            row.get(AGENT_RUNS.UPDATED_AT));
                });
    }

    private static List<UUID> ids(List<Listing> listings, CardKind... kinds) {
        return listings.stream()
                .filter(listing -> List.of(kinds).contains(listing.kind()))
                .map(Listing::id)
                .toList();
    }
}
