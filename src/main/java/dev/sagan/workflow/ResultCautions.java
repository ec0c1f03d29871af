package dev.sagan.workflow;

import dev.sagan.agents.Material;
import dev.sagan.experiments.Runs;
import dev.sagan.results.Citations;
import dev.sagan.results.CleanResult;
import dev.sagan.results.ResultCheck;
import dev.sagan.results.ResultChecks;
import dev.sagan.results.RunAudits;
import dev.sagan.results.RunReport;
import dev.sagan.reviews.Reviews;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** What the reader of a result must know of its run, reviews and checks. */
@Service
public class ResultCautions {
    private final Runs runs;
    private final Reviews reviews;
    private final RunAudits audits;
    private final ResultChecks checks;
    private final Citations citations;

    ResultCautions(Runs runs, Reviews reviews, ResultChecks checks, RunAudits audits, Citations citations) {
        this.runs = runs;
        this.reviews = reviews;
        this.checks = checks;
        this.citations = citations;
        this.audits = audits;
    }

    /** Who was absent, and what was never answered, on its code and on the text that is in force. */
    public List<String> of(CleanResult result) {
        return Optional.ofNullable(result.source().runId())
                .map(runs::get)
                .filter(run -> run.pin() != null)
                .map(run -> reviews.of(run.experimentId())
                        .cautionsOnResult(
                                run.requirePin().commit(), result.source().agentRunId()))
                .orElse(List.of());
    }

    /** The retracted results that it rests on. */
    public List<Citations.Flag> flags(CleanResult result) {
        return citations.flagsOn(result);
    }

    public ResultCheck check(CleanResult result) {
        return checks.of(result);
    }

    /** For the agents who write it up, and those who review that. */
    Material ofRun(RunReport report) {
        return new Material(
                "What ran, against what was planned",
                String.join("\n", audits.of(report).lines()));
    }
}
