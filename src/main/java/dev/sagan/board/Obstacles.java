package dev.sagan.board;

import dev.sagan.experiments.Column;
import dev.sagan.experiments.Experiment;
import dev.sagan.inbox.InboxItem;
import dev.sagan.results.ResultStatus;
import dev.sagan.todos.Todo;
import java.util.Locale;

/** Says why a card cannot go to a column. */
final class Obstacles {
    private Obstacles() {}

    static String between(Card card, Column to) {
        return switch (card) {
            case ExperimentCard experiment ->
                card.kind() == CardKind.IDEA ? "It has no plan yet." : ofExperiment(experiment.experiment(), to);
            case IdeationCard idea -> "An idea card is only promoted or dismissed.";
            case TaskCard task -> ofTask(task.todo(), to);
            case ResultCard result ->
                result.status() == ResultStatus.RETRACTED
                        ? "It is retracted; undo that on its page."
                        : "A result does not pass through that stage.";
            case AutomationCard question ->
                question.isBeingWorkedOn()
                        ? "The agent is still at work."
                        : "A question is only asked, answered and archived.";
        };
    }

    private static String ofExperiment(Experiment experiment, Column to) {
        if (Columns.isClosed(experiment.column())) {
            return "Its work has ended.";
        }
        if (to == Column.IDEA) {
            return "It has been started, so it is an idea no longer.";
        }
        if (to == Column.BLOCKED) {
            return "Only a failure blocks work that Sagan runs.";
        }
        return InboxItem.Ask.of(experiment)
                .map(ask -> "It waits for you: " + ask.label().toLowerCase(Locale.ROOT) + ".")
                .orElse("Sagan is at work on it, and moves it on when this stage is done.");
    }

    private static String ofTask(Todo todo, Column to) {
        if (to == Column.APPROVAL) {
            return "A task gets there when the planner has written its plan.";
        }
        if (to != Column.PLANNING && to != Column.RUNNING) {
            return "A task does not pass through that stage.";
        }
        return todo.status().isClosed()
                ? "No agent starts on a closed task; reopen it first."
                : "An agent is at work on it.";
    }
}
