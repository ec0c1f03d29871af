package dev.sagan.workflow;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.experiments.Blocker;
import dev.sagan.experiments.ChangeRequests;
import dev.sagan.experiments.Clarifications;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Texts;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Marker;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What the owner says on sending the planner. The caller holds the experiment's lock. */
@Component
class PlannerInstructions {
    private final Mover mover;
    private final Clarifications clarifications;
    private final ChangeRequests changeRequests;

    PlannerInstructions(Mover mover, Clarifications clarifications, ChangeRequests changeRequests) {
        this.mover = mover;
        this.clarifications = clarifications;
        this.changeRequests = changeRequests;
    }

    void record(Experiment locked, @Nullable String changes, Actor actor) {
        if (locked.status() == Status.AWAITING_CLARIFICATIONS) {
            String answers = clarifications.lastRound(locked).stream()
                    .map(question -> question.number() + ". " + requireNonNullElse(question.answer(), "(no answer)"))
                    .collect(joining("\n"));
            mover.mark(locked, Marker.CLARIFY_ANSWERS, actor, answers);
        }
        if (changes != null) {
            changeRequests.addToPlan(locked.id(), changes);
            mover.mark(locked, Marker.USER_FEEDBACK, actor, changes);
        }
    }

    /** The planner hears why the work stopped as well as what the owner wants. */
    static @Nullable String feedback(Experiment experiment, @Nullable String changes) {
        Blocker blocker = experiment.progress().blocker();
        String stopped =
                blocker == null ? "" : blocker.cause() + "\n" + requireNonNullElse(blocker.evidence(), "") + "\n\n";
        String news = stopped + (changes == null ? "" : "The owner asks: " + changes);
        return Texts.blankToNull(
                experiment.status() == Status.AWAITING_CLARIFICATIONS ? Mover.adding(experiment, news) : news);
    }
}
