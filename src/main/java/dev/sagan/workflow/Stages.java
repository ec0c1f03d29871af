package dev.sagan.workflow;

import dev.sagan.experiments.Experiment;
import java.io.IOException;
import org.springframework.stereotype.Component;

/** Which stage works on which status. */
@Component
class Stages {
    private final PlanningStage planning;
    private final CodingStage coding;
    private final RunningStage running;
    private final VerifyingStage verifying;
    private final ResultStage result;
    private final FollowUpStage followUps;

    Stages(
            PlanningStage planning,
            CodingStage coding,
            RunningStage running,
            VerifyingStage verifying,
            ResultStage result,
            FollowUpStage followUps) {
        this.planning = planning;
        this.coding = coding;
        this.running = running;
        this.verifying = verifying;
        this.result = result;
        this.followUps = followUps;
    }

    void advance(Experiment experiment) throws IOException {
        switch (experiment.status()) {
            case CLARIFYING, PLANNING -> planning.advance(experiment);
            case APPROVED -> coding.begin(experiment);
            case IMPLEMENTING -> coding.implement(experiment);
            case CODE_REVIEWING -> coding.review(experiment);
            case TESTING -> coding.check(experiment);
            case QUEUED, RUNNING -> running.advance(experiment);
            case VERIFYING -> verifying.verify(experiment);
            case INTERPRETING, CLEAN_RESULT_DRAFTING -> result.writeUp(experiment);
            case FOLLOWUPS_RUNNING -> followUps.await(experiment);
            default -> throw new IllegalStateException("No stage works on " + experiment.status());
        }
    }
}
