package dev.sagan.results;

import static java.util.stream.Collectors.joining;

import dev.sagan.evidence.CellCount;
import dev.sagan.platform.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What ran, against what was planned. Each count keeps the plan's own denominator. */
public record RunAudit(JobCount jobs, PredictionCount predictions, List<Cells> cells, List<Difference> differences) {
    private static final int MOST_NAMED = 10;

    /** {@code missing} has the labels of the jobs that neither succeeded nor were skipped. */
    public record JobCount(int planned, int finished, List<Skip> skipped, List<String> missing) {}

    /** {@code jobs} is how many rows its matrix has. */
    public record Skip(String job, int jobs, String reason) {}

    /**
     * How many chances there were to find something.
     *
     * @param tested those with at least one verdict other than uninterpretable
     * @param verdicts how many such verdicts there are, one for each group
     */
    public record PredictionCount(int sealed, int tested, int verdicts) {}

    /** For a finding whose prediction has {@code cells}. */
    public record Cells(String id, Map<String, String> group, CellCount count, String message) {}

    /** "3 of 4 planned jobs finished. 2 of 3 sealed predictions were tested." */
    public String headline() {
        String ran = jobs.finished() + " of " + Texts.count(jobs.planned(), "planned job") + " finished.";
        if (predictions.sealed() == 0) {
            return ran + " The plan sealed no prediction.";
        }
        return ran + " " + predictions.tested() + " of " + Texts.count(predictions.sealed(), "prediction")
                + (predictions.tested() == 1 ? " was" : " were") + " tested"
                + (predictions.verdicts() > predictions.tested() ? ", in " + predictions.verdicts() + " groups" : "")
                + (predictions.verdicts() > 1 ? ", with no correction for their number." : ".");
    }

    /** All that a reader must know beyond the headline, a sentence or two each. */
    public List<String> flags() {
        List<String> flags = new ArrayList<>();
        jobs.skipped()
                .forEach(skip -> flags.add("Job " + skip.job() + (skip.jobs() == 1 ? "" : " (× " + skip.jobs() + ")")
                        + " was skipped: " + skip.reason() + "."));
        int missing = jobs.missing().size();
        if (missing > 0) {
            flags.add(
                    "Not finished: " + jobs.missing().stream().limit(MOST_NAMED).collect(joining(", "))
                            + (missing > MOST_NAMED ? " and " + (missing - MOST_NAMED) + " more." : "."));
        }
        List<Cells> incomplete = cells.stream()
                .filter(each -> each.count().present() < each.count().planned())
                .toList();
        incomplete.stream().limit(MOST_NAMED).forEach(each -> flags.add(each.message()));
        if (incomplete.size() > MOST_NAMED) {
            flags.add((incomplete.size() - MOST_NAMED) + " more findings miss planned cells.");
        }
        differences.forEach(difference -> flags.add(difference.message()));
        return flags;
    }

    public List<String> lines() {
        return Stream.concat(Stream.of(headline()), flags().stream()).toList();
    }
}
