package dev.sagan.evidence;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sagan.plans.DataSources;
import dev.sagan.plans.JobSpec;
import dev.sagan.plans.Prediction;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Where a prediction has no verdict because a gate skipped its jobs, says so. It changes reasons, never a verdict. */
public final class SkippedData {
    private SkippedData() {}

    /** {@code skipped} has the names of jobs, each with the reason as a clause. */
    public static List<Finding> explain(
            List<Finding> findings, List<Prediction> predictions, List<JobSpec> jobs, Map<String, String> skipped) {
        if (skipped.isEmpty()) {
            return findings;
        }
        Map<String, DataSources> sources = predictions.stream()
                .collect(Collectors.toMap(Prediction::id, prediction -> DataSources.of(prediction, jobs)));
        return findings.stream()
                .map(finding -> finding.verdict() == Verdict.UNINTERPRETABLE
                        ? explain(finding, requireNonNull(sources.get(finding.id())), skipped)
                        : finding)
                .toList();
    }

    private static Finding explain(Finding finding, DataSources sources, Map<String, String> skipped) {
        boolean nothingRan = finding.files().isEmpty() || skipped.keySet().containsAll(sources.possible());
        String causes = (nothingRan ? sources.possible() : sources.certain())
                .stream()
                        .filter(skipped::containsKey)
                        .map(job -> "job " + job + " did not run, as " + skipped.get(job))
                        .collect(joining("; "));
        if (causes.isEmpty()) {
            return finding;
        }
        return finding.uninterpretable(
                nothingRan
                        ? "Its data were skipped: " + causes + "."
                        : "Part of its data was skipped: " + causes + ". " + finding.reason());
    }
}
