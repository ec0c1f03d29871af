package dev.sagan.inbox;

import static java.util.stream.Collectors.joining;

import dev.sagan.experiments.Clarifications;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.platform.Texts;
import dev.sagan.results.GateDecision;
import dev.sagan.results.GateDecisions;
import dev.sagan.results.RunGates;
import java.util.List;
import org.springframework.stereotype.Component;

/** What the planner or a gate asks the owner. A gate asks at once, even while other jobs go on. */
@Component
class OpenQuestions {
    private final Experiments experiments;
    private final GateDecisions decisions;
    private final Clarifications clarifications;

    OpenQuestions(Experiments experiments, GateDecisions decisions, Clarifications clarifications) {
        this.clarifications = clarifications;
        this.experiments = experiments;
        this.decisions = decisions;
    }

    /** For the experiments that are otherwise still Sagan's turn. */
    List<InboxItem> meanwhile() {
        return decisions.askingMeanwhile().stream()
                .map(experiments::get)
                .filter(experiment -> experiment.isBeingWorkedOn()
                        && !decisions.asking(experiment).isEmpty())
                .map(this::ofGates)
                .toList();
    }

    InboxItem ofPlanner(Experiment experiment) {
        String context = "The planner has "
                + Texts.count(clarifications.lastRound(experiment).size(), "question") + ".";
        return new InboxItem(InboxItem.Ask.ANSWER, experiment, context, null, null);
    }

    InboxItem ofGates(Experiment experiment) {
        RunGates gates = decisions.current(experiment.id());
        String context = gates.asked().stream()
                .map(gate -> "Should " + gate.job() + " run? "
                        + soFar(gates.decisionOn(gate.job()).orElseThrow()) + gate.stake())
                .collect(joining(" "));
        return new InboxItem(InboxItem.Ask.RESOLVE_GATE, experiment, context, null, null);
    }

    private static String soFar(GateDecision decision) {
        return decision.verdicts().isEmpty() ? "" : "So far: " + Texts.cut(decision.verdicts(), 200) + ". ";
    }
}
