package dev.sagan.workflow;

import dev.sagan.evidence.Finding;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Runs;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Texts;
import dev.sagan.results.FindingText;
import dev.sagan.results.RunReport;
import dev.sagan.results.RunReports;
import dev.sagan.results.Verdicts;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Marker;
import java.io.IOException;
import java.util.List;
import org.springframework.stereotype.Component;

/** From stored outputs to verdicts. */
@Component
class VerifyingStage {
    private final Mover mover;
    private final RunReports reports;
    private final Verdicts verdicts;
    private final Runs runs;

    VerifyingStage(Mover mover, RunReports reports, Verdicts verdicts, Runs runs) {
        this.mover = mover;
        this.reports = reports;
        this.verdicts = verdicts;
        this.runs = runs;
    }

    void verify(Experiment experiment) throws IOException {
        RunReport report = reports.current(experiment.id()).orElseThrow();
        List<Finding> findings = verdicts.compute(report);
        mover.step(experiment, locked -> {
            verdicts.store(report.run().id(), findings);
            runs.complete(report.run().id());
            mover.mark(
                    locked,
                    Marker.UPLOAD_VERIFICATION,
                    Actor.SYSTEM,
                    Texts.count(report.outputs().size(), "output") + " stored and verified.");
            String tally = findings.isEmpty()
                    ? "The plan sealed no prediction."
                    : "Verdicts: " + FindingText.tally(findings) + ".";
            mover.move(locked, Move.to(Status.INTERPRETING, tally));
        });
    }
}
