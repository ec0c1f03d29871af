package dev.sagan.plans;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Warns when a prediction's units cut across the jobs of a matrix, which hides how much the jobs differ. The data do not exist yet, so
 * it goes by names, and never gives an error.
 */
final class CrossingClusters {
    private static final Pattern REPEAT = words("seed|run|rep|repeat|replicate|replication|repetition|fold|training");
    private static final Pattern WITHIN_ONE_JOB = words("job|model|adapter|checkpoint|cell");
    private static final Pattern SHARE_OF_THE_DATA = words("shard|chunk|part|partition|slice|worker");

    private CrossingClusters() {}

    static void check(Prediction prediction, Fields fields, JobReader.Jobs jobs) {
        if (!jobs.complete() || prediction.interval() == IntervalMethod.NONE) {
            return;
        }
        List<JobEntry> writers = jobs.mayWrite(prediction.data()).stream()
                .filter(job -> prediction.where().stream().allMatch(filter -> admits(filter, job)))
                .toList();
        List<String> variables = writers.stream()
                .flatMap(job -> job.matrix().variables().stream())
                .distinct()
                .toList();
        List<String> pooled = variables.stream()
                .filter(variable -> writers.stream()
                                .flatMap(job -> MatrixColumns.valuesOf(variable, job.matrix()).stream())
                                .distinct()
                                .count()
                        > 1)
                .filter(variable -> !isHeldFixed(variable, prediction)
                        && !SHARE_OF_THE_DATA.matcher(variable).find())
                .toList();
        List<String> repeats = pooled.stream().filter(REPEAT.asPredicate()).toList();
        switch (prediction.cluster()) {
            case Cluster.Unknown() -> {}
            case Cluster.Rows() -> warn(fields, "row", repeats);
            case Cluster.Columns(List<String> names) -> {
                List<String> crossing = names.stream()
                        .filter(name -> !has(variables, name) && !has(prediction.each(), name))
                        .filter(name -> !REPEAT.matcher(name).find()
                                && !WITHIN_ONE_JOB.matcher(name).find())
                        .toList();
                if (!crossing.isEmpty()) {
                    List<String> unnamed = pooled.stream()
                            .filter(variable -> !has(names, variable))
                            .toList();
                    warn(
                            fields,
                            String.join(" and ", names),
                            repeats.isEmpty() && crossing.equals(names) ? unnamed : repeats);
                }
            }
        }
    }

    private static void warn(Fields fields, String unit, List<String> varied) {
        if (!varied.isEmpty()) {
            fields.optional("cluster")
                    .ifPresent(cluster -> cluster.warning(
                            ("`cluster` takes each %s for an independent unit, but the matrix varies %s from job to job. "
                                            + "What one job writes shares that job's luck, so the interval may be far too narrow. "
                                            + "To count jobs, write `cluster: [%s]`.")
                                    .formatted(unit, Spelling.list(varied), String.join(", ", varied))));
        }
    }

    private static boolean admits(Filter filter, JobEntry job) {
        return !(filter instanceof Filter.OneOf oneOf && Spelling.sameColumn(oneOf.column(), "job"))
                || oneOf.values().contains(job.template().name());
    }

    /** Whether the variable has one value within each arm of each group. */
    private static boolean isHeldFixed(String variable, Prediction prediction) {
        Stream<String> pinned = prediction.where().stream()
                .filter(filter ->
                        filter instanceof Filter.OneOf oneOf && oneOf.values().size() == 1)
                .map(Filter::column);
        Stream<String> arms = prediction.estimate().factors().stream().map(Estimate.Factor::column);
        return has(prediction.each(), variable)
                || has(Stream.concat(pinned, arms).toList(), variable);
    }

    private static boolean has(List<String> columns, String name) {
        return columns.stream().anyMatch(column -> Spelling.sameColumn(column, name));
    }

    /** Finds one of the words in a name such as {@code TRAIN_SEED}, {@code runId} or {@code trainSeed}. */
    private static Pattern words(String choices) {
        String edge = "(?:(?<!\\p{L})|(?!\\p{L})|(?<=\\p{Ll})(?=\\p{Lu}))";
        return Pattern.compile(edge + "(?i:(?:" + choices + ")s?)" + edge);
    }
}
