package dev.sagan.plans;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the values that a prediction asks of a matrix variable and that no job gives it. It objects only when that is certain. */
final class MatrixColumns {
    // Wider than what a verdict reads as a number: 0,5 and 1 000 too.
    private static final Pattern NUMERAL = Pattern.compile("[-+−]?[\\d.,'’\\h]+([eE][-+−]?\\d+)?");

    private MatrixColumns() {}

    static void check(Prediction prediction, Fields fields, JobReader.Jobs jobs) {
        List<JobEntry> writers = jobs.mayWrite(prediction.data());
        if (!jobs.complete() || writers.isEmpty()) {
            return;
        }
        List<Estimate.Factor> factors = prediction.estimate().factors();
        for (int i = 0; i < factors.size(); i++) {
            Estimate.Factor factor = factors.get(i);
            fields.optional(i == 0 ? "levels" : "acrossLevels")
                    .ifPresent(levels ->
                            require(levels, List.of(factor.first(), factor.second()), factor.column(), writers));
        }
        if (prediction.interval().resamples() && prediction.cluster() instanceof Cluster.Columns columns) {
            fields.optional("interval").ifPresent(interval -> warnOfFewUnits(interval, columns.names(), writers));
        }
        Map<String, Value> where = fields.entries("where", "{split: test}");
        for (Filter filter : prediction.where()) {
            Value written = where.get(filter.column());
            // Where `cells` plans the column, a value that never turns up is a missing cell, which `maxMissing` may
            // allow.
            boolean planned = prediction.cells().keySet().stream()
                    .anyMatch(column -> Spelling.sameColumn(column, filter.column()));
            if (filter instanceof Filter.OneOf oneOf && written != null && !planned) {
                require(written, oneOf.values(), filter.column(), writers);
            }
        }
    }

    private static void warnOfFewUnits(Value place, List<String> clusters, List<JobEntry> writers) {
        double most = 1;
        for (String column : clusters) {
            most *= valuesInEvery(column, writers).size();
        }
        if (most > 0 && most < IntervalMethod.FEWEST_RESAMPLED) {
            place.warning(
                    "A bootstrap needs %s units an arm, and the matrix gives at most %s, so there would be no verdict. "
                                    .formatted(IntervalMethod.FEWEST_RESAMPLED, (int) most)
                            + "Use `interval: t`.");
        }
    }

    /** None, unless every job has the variable: otherwise the data may hold more. */
    private static List<String> valuesInEvery(String column, List<JobEntry> writers) {
        List<List<String>> byJob =
                writers.stream().map(job -> valuesOf(column, job.matrix())).toList();
        return byJob.stream().anyMatch(List::isEmpty)
                ? List.of()
                : byJob.stream().flatMap(List::stream).distinct().toList();
    }

    private static void require(Value place, List<String> wanted, String column, List<JobEntry> writers) {
        List<String> taken = valuesInEvery(column, writers);
        if (taken.isEmpty()) {
            return;
        }
        wanted.stream()
                .filter(value -> taken.stream().noneMatch(other -> mayBeSameLevel(value, other)))
                .forEach(value -> place.error("The matrix never sets `" + column + "` to `" + value
                        + "`, so there could be no verdict. Its values are " + Spelling.list(taken) + "."));
    }

    static List<String> valuesOf(String column, Matrix matrix) {
        return matrix.axes().stream()
                .flatMap(List::stream)
                .flatMap(alternative -> alternative.entrySet().stream())
                .filter(variable -> Spelling.sameColumn(variable.getKey(), column))
                .map(Map.Entry::getValue)
                .toList();
    }

    private static boolean mayBeSameLevel(String first, String second) {
        String left = Spelling.tidy(first);
        String right = Spelling.tidy(second);
        Optional<Double> leftNumber = Value.parseNumber(left);
        Optional<Double> rightNumber = Value.parseNumber(right);
        if (leftNumber.isPresent() && rightNumber.isPresent()) {
            return leftNumber.get().doubleValue() == rightNumber.get().doubleValue();
        }
        return left.equals(right)
                || (left.matches("(?i)true|false") && left.equalsIgnoreCase(right))
                || (mayBeNumber(left) && mayBeNumber(right));
    }

    private static boolean mayBeNumber(String text) {
        return NUMERAL.matcher(text).matches();
    }
}
