package dev.sagan.plans;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The names of the jobs whose outputs a prediction reads, as far as the plan shows.
 *
 * @param possible those with an output that may match its data, and that its {@code where} does not rule out
 * @param certain those of them that must write such a file
 */
public record DataSources(Set<String> possible, Set<String> certain) {
    private static final String JOB_COLUMN = "job";

    public static DataSources of(Prediction prediction, List<JobSpec> jobs) {
        Set<String> seen = new HashSet<>();
        Set<String> possible = new LinkedHashSet<>();
        Set<String> certain = new LinkedHashSet<>();
        OutputPattern data = prediction.data();
        for (JobSpec job : jobs) {
            if (seen.add(job.name())
                    && admits(prediction, job)
                    && job.outputs().stream().anyMatch(output -> Overlap.isPossible(data, output))) {
                possible.add(job.name());
                if (job.outputs().stream().anyMatch(output -> data.equals(output) || data.matches(output.text()))) {
                    certain.add(job.name());
                }
            }
        }
        return new DataSources(possible, possible.size() == 1 ? possible : certain);
    }

    private static boolean admits(Prediction prediction, JobSpec job) {
        if (job.variables().keySet().stream().anyMatch(JOB_COLUMN::equalsIgnoreCase)) {
            return true;
        }
        return prediction.where().stream()
                .filter(filter -> filter.column().strip().equalsIgnoreCase(JOB_COLUMN))
                .allMatch(filter -> switch (filter) {
                    case Filter.OneOf oneOf -> oneOf.values().contains(job.name());
                    case Filter.NoneOf noneOf -> !noneOf.values().contains(job.name());
                    case Filter.Compared compared -> true;
                });
    }
}
