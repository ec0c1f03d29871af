package dev.sagan.workflow;

import static java.util.stream.Collectors.joining;

import dev.sagan.experiments.Experiment;
import dev.sagan.platform.Refusal;
import java.util.List;

/** A driven experiment cannot do that now. Says what it can do. */
public final class IllegalMove extends Refusal {
    private final transient List<OwnerMove> legalMoves;

    IllegalMove(Experiment experiment, String attempt) {
        super(Kind.CONFLICT, "wrong_status", explain(experiment, attempt));
        this.legalMoves = OwnerMove.openTo(experiment);
    }

    public List<OwnerMove> legalMoves() {
        return legalMoves;
    }

    private static String explain(Experiment experiment, String attempt) {
        String moves =
                OwnerMove.openTo(experiment).stream().map(OwnerMove::code).collect(joining(", "));
        return "#" + experiment.number() + " is " + experiment.status().words() + ", so it cannot " + attempt + ". "
                + (moves.isEmpty() ? "It has no further moves." : "You can: " + moves + ".");
    }
}
