package dev.sagan.web.board;

import static java.util.stream.Collectors.joining;

import dev.sagan.board.AutomationCard;
import dev.sagan.board.Card;
import dev.sagan.board.Columns;
import dev.sagan.board.ExperimentCard;
import dev.sagan.board.IdeationCard;
import dev.sagan.board.ResultCard;
import dev.sagan.board.TaskCard;
import dev.sagan.board.Vitals;
import dev.sagan.experiments.Column;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.State;
import dev.sagan.web.page.Usefulness;
import dev.sagan.web.result.ResultTitle;
import dev.sagan.web.task.TaskPage;
import java.util.Optional;
import java.util.Set;

/** {@code destinations} are the columns that it can go to. */
public record CardView(Card card, Vitals vitals, Set<Column> destinations) {
    /** Of its element. It stays the same when an idea becomes an experiment. */
    public String id() {
        return "card-"
                + (card instanceof ExperimentCard filed ? filed.experiment().number() : card.id());
    }

    public String title() {
        return card instanceof ResultCard
                ? ResultTitle.of(card.label().title()).claim()
                : card.label().title();
    }

    public String caption() {
        String marker = card.label().marker();
        return switch (card.kind()) {
            case EXPERIMENT -> marker;
            case IDEA -> marker.isEmpty() ? "Idea card" : marker + " Idea";
            case TODO -> marker + " Task";
            case CLEAN_RESULT -> "Result";
            case AUTOMATION -> "Question";
        };
    }

    public String destinationCodes() {
        return destinations.stream().map(Column::code).collect(joining(" "));
    }

    public State state() {
        return switch (card) {
            case ExperimentCard filed ->
                Optional.ofNullable(vitals.judged())
                        .filter(judged -> Columns.isClosed(card.column()))
                        .flatMap(Usefulness::of)
                        .orElse(State.of(filed.experiment()));
            case IdeationCard idea -> State.plain(Icon.BULB, "Idea");
            case TaskCard task -> TaskPage.state(task.todo());
            case ResultCard result -> result.ask().map(State::of).orElse(State.of(result.status()));
            case AutomationCard run -> State.of(run.status());
        };
    }
}
