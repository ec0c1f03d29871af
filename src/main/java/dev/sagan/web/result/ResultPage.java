package dev.sagan.web.result;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Run;
import dev.sagan.inbox.Activity;
import dev.sagan.results.Citations;
import dev.sagan.results.CleanResult;
import dev.sagan.results.FollowUpReport;
import dev.sagan.results.ResultCheck;
import dev.sagan.results.ResultStatus;
import dev.sagan.results.RunReport;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.discussion.Discussion;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.LinkedPage;
import dev.sagan.web.page.Live;
import dev.sagan.web.page.State;
import dev.sagan.workflow.OwnerMove;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A result, and the owner's review of it.
 *
 * @param report null unless Sagan ran the jobs
 * @param moves its experiment's, unless it has a newer result
 * @param versions newest first
 * @param setback why an agent's last work on it changed nothing
 */
public record ResultPage(
        CleanResult result,
        ResultBody body,
        @Nullable Experiment experiment,
        @Nullable RunReport report,
        RunFacts facts,
        List<OwnerMove> moves,
        @Nullable Activity activity,
        List<CleanResult.Version> versions,
        List<String> cautions,
        List<Citations.Flag> flags,
        ResultCheck check,
        @Nullable String setback,
        List<FollowUpReport> followUps,
        Discussion discussion)
        implements LinkedPage {

    @Override
    public Entity subject() {
        return new Entity(EntityKind.CLEAN_RESULT, result.id());
    }

    public boolean may(OwnerMove move) {
        return moves.contains(move);
    }

    public boolean editedByHand() {
        return versions.getFirst().isByHand();
    }

    /** The owner's version, if an agent's has just taken its place. */
    public Optional<CleanResult.Version> replacedEdit() {
        return versions.stream()
                .skip(1)
                .findFirst()
                .filter(before -> before.isByHand() && !editedByHand() && result.status() == ResultStatus.REVIEWING);
    }

    public State state() {
        if (result.retraction() != null) {
            return State.of(result.status());
        }
        if (may(OwnerMove.PROMOTE) || may(OwnerMove.DONE_REVIEWING)) {
            return State.yourTurn(Icon.TURN, "Your turn");
        }
        if (activity != null) {
            return State.plain(Icon.RUN, may(OwnerMove.STOP_WAITING) ? "Waiting for follow-ups" : "Sagan's turn");
        }
        if (experiment != null && (may(OwnerMove.RETRY) || may(OwnerMove.RESUME))) {
            return State.of(experiment);
        }
        if (report != null && report.run().classification() == Run.Classification.NOT_USEFUL) {
            return State.plain(Icon.NO, "Not useful");
        }
        if (report != null && report.run().classification() == Run.Classification.USEFUL && check.ok()) {
            return State.plain(Icon.OK, "Accepted as useful");
        }
        return State.of(result.status());
    }

    public Live live() {
        if (!followUps.isEmpty() || !facts.comparisons().isEmpty()) {
            return Live.onAnyChange(result.href());
        }
        return new Live(result.href(), experiment == null ? result.id() : experiment.id(), null);
    }
}
