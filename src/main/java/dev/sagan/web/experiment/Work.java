package dev.sagan.web.experiment;

import dev.sagan.agents.AgentRun;
import dev.sagan.artifacts.Artifact;
import dev.sagan.compute.Job;
import dev.sagan.experiments.Route;
import dev.sagan.results.CleanResult;
import dev.sagan.results.RunReport;
import dev.sagan.reviews.ReviewHistory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What has been done for an experiment, and what came of it.
 *
 * @param tally of all its jobs: "3 succeeded, 1 failed"
 * @param report the run under its latest seal
 * @param results newest first
 */
public record Work(
        Excerpt<JobRow> jobs,
        String tally,
        @Nullable Log log,
        Excerpt<OutputRow> outputs,
        @Nullable RunReport report,
        List<CleanResult> results,
        List<AgentRun> agentRuns,
        ReviewHistory reviews,
        SpendPanel spend) {
    public record Log(Job job, String tail) {}

    public record OutputRow(Artifact artifact, String madeBy) {}

    public List<StageCost> costs() {
        return StageCost.of(agentRuns);
    }

    public boolean hasAgentsCode() {
        return report != null && report.seal().plan().route() == Route.AGENT;
    }

    public boolean hasVerdicts() {
        return report != null && !report.findings().isEmpty();
    }
}
