package dev.sagan.board;

import static java.util.stream.Collectors.joining;

import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.AgentRuns;
import dev.sagan.experiments.Column;
import dev.sagan.platform.Refusal;
import dev.sagan.timeline.Actor;
import dev.sagan.workflow.RequestedRunControls;
import java.util.EnumMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Moves cards. No move approves a plan: where one would, it leads to the page on which the owner decides. */
@Service
public class CardMoves {
    /** The card as it now is, which need not be in the column that was asked for: the work may have gone on. */
    public record Moved(Card card, @Nullable UUID agentRunId) {}

    private final Cards cards;
    private final Places places;
    private final ExperimentSteps experiments;
    private final TaskSteps tasks;
    private final ResultSteps results;
    private final AgentRuns agentRuns;
    private final RequestedRunControls questions;
    private final IdeationSteps ideas;

    CardMoves(
            Cards cards,
            Places places,
            ExperimentSteps experiments,
            TaskSteps tasks,
            ResultSteps results,
            AgentRuns agentRuns,
            RequestedRunControls questions,
            IdeationSteps ideas) {
        this.cards = cards;
        this.places = places;
        this.experiments = experiments;
        this.tasks = tasks;
        this.results = results;
        this.agentRuns = agentRuns;
        this.questions = questions;
        this.ideas = ideas;
    }

    /** Where else the card can go, in the columns' order. It takes no query. */
    public Map<Column, Step> openTo(Card card) {
        Map<Column, Step> steps = new EnumMap<>(Column.class);
        for (Column column : Column.values()) {
            Step step = column == card.column() ? null : step(card, column);
            if (step != null) {
                steps.put(column, step);
            }
        }
        return steps;
    }

    /** {@code seenIn} is the column in which the mover saw the card, if they say. */
    public Step require(Card card, @Nullable Column seenIn, Column to) {
        if (seenIn != null && seenIn != card.column()) {
            throw Refusal.conflict(
                    "wrong_status",
                    card.label().name() + " has gone on to " + Columns.title(card.column())
                            + " since you saw it. Nothing was moved.");
        }
        if (to == card.column()) {
            return Step.Work.of("Leave it", actor -> {});
        }
        Map<Column, Step> open = openTo(card);
        Step step = open.get(to);
        if (step == null) {
            String possible = open.keySet().stream().map(Columns::title).collect(joining(", "));
            throw Refusal.invalid(
                    "unsupported_stage",
                    card.label().name() + " cannot go to " + Columns.title(to) + ". " + Obstacles.between(card, to)
                            + " " + (open.isEmpty() ? "It has no further moves." : "It can go to: " + possible + "."));
        }
        return step;
    }

    public Moved make(Card card, Step.Work work, Actor actor) {
        UUID runId = work.action().apply(actor).orElse(null);
        // A question that is asked again is a new run, and so a new card.
        UUID id = card.kind() == CardKind.AUTOMATION && runId != null ? runId : card.id();
        return new Moved(cards.get(card.kind(), id), runId);
    }

    private @Nullable Step step(Card card, Column to) {
        return switch (card) {
            case ExperimentCard experiment -> experiments.to(experiment, to);
            case IdeationCard idea -> ideas.to(idea.idea(), to);
            case TaskCard task -> tasks.to(task.todo(), to);
            case ResultCard result -> results.to(result, to);
            case AutomationCard automation -> ofAutomation(automation, to);
        };
    }

    private @Nullable Step ofAutomation(AutomationCard card, Column to) {
        if (to == Column.ARCHIVED) {
            return card.isBeingWorkedOn()
                    ? Step.Work.of("Stop it", actor -> agentRuns.cancel(card.id()))
                            .warning("The agent stops without an answer.")
                    : Step.Work.of("Archive", actor -> places.archive(card));
        }
        if (to != Column.RUNNING || card.status() == AgentRunStatus.COMPLETED) {
            return null;
        }
        return Step.Work.ofAgent("Ask again", actor -> {
            UUID runId = questions.retry(agentRuns.get(card.id()), actor);
            places.archive(card);
            return runId;
        });
    }
}
