package dev.sagan.workflow;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Run;
import dev.sagan.experiments.Runs;
import dev.sagan.experiments.Status;
import dev.sagan.journal.DailyLog;
import dev.sagan.platform.Refusal;
import dev.sagan.results.CleanResults;
import dev.sagan.results.ResultChecks;
import dev.sagan.results.ResultStatus;
import dev.sagan.timeline.Actor;
import java.util.UUID;
import org.springframework.stereotype.Service;

/** Changes a result's status, in the caller's transaction. None is accepted unless it passes its checks. */
@Service
public class ResultDecisions {
    private final CleanResults results;
    private final ResultChecks checks;
    private final Experiments experiments;
    private final Runs runs;
    private final DailyLog log;

    ResultDecisions(CleanResults results, ResultChecks checks, Experiments experiments, Runs runs, DailyLog log) {
        this.results = results;
        this.checks = checks;
        this.experiments = experiments;
        this.runs = runs;
        this.log = log;
    }

    /** Approving the result alone would leave its experiment waiting, so that is done by promoting. */
    public void setStatus(UUID resultId, ResultStatus status, Actor actor) {
        UUID runId = results.get(resultId).source().runId();
        Run run = runId == null ? null : runs.get(runId);
        if (status == ResultStatus.APPROVED
                && run != null
                && run.pin() != null
                && run.classification() == Run.Classification.PENDING) {
            Experiment experiment = experiments.get(run.experimentId());
            String first = experiment.status() == Status.REVIEWING
                    ? "sagan review done " + experiment.number() + ", then "
                    : "";
            throw Refusal.conflict(
                    "wrong_status",
                    "Sagan runs #" + experiment.number() + ", so its result is accepted by promoting it: " + first
                            + "sagan promote " + experiment.number() + " useful");
        }
        if (status == ResultStatus.APPROVED) {
            checks.requireAcceptable(resultId);
        }
        log.noteIfAccepted(results.setStatus(resultId, status, actor));
    }

    /** A plan that declared no output can be useful, but leaves nothing for an approved result to rest on. */
    void settle(Run run, boolean useful, Actor actor) {
        if (useful) {
            checks.requireAcceptable(run);
        }
        results.ofRun(run.id()).ifPresent(result -> {
            ResultStatus accepted = result.hasArtifacts() ? ResultStatus.APPROVED : ResultStatus.DRAFT;
            log.noteIfAccepted(results.setStatus(result.id(), useful ? accepted : ResultStatus.ARCHIVED, actor));
        });
    }
}
