package dev.sagan.cli;

import static java.util.stream.Collectors.joining;

import dev.sagan.api.PredictionResult;
import dev.sagan.evidence.Digits;
import dev.sagan.evidence.Method;
import dev.sagan.evidence.Numbers;
import dev.sagan.evidence.Target;
import dev.sagan.plans.Estimate;
import dev.sagan.plans.Prediction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Verdicts for a person to read: the claim, then the numbers behind it. */
final class VerdictLines {
    // What a reader takes an interval to be, unless told otherwise.
    private static final double ASSUMED_LEVEL = 0.95;

    private VerdictLines() {}

    static List<String> of(List<PredictionResult> results, List<Prediction> predictions) {
        Map<String, Prediction> byId =
                predictions.stream().collect(Collectors.toMap(Prediction::id, Function.identity()));
        List<List<String>> rows = new ArrayList<>();
        for (PredictionResult result : results) {
            Prediction prediction = byId.get(result.id());
            rows.add(List.of(
                    result.id(),
                    result.verdict().label(),
                    (prediction == null ? "" : prediction.claim()) + group(result)));
            if (result.estimate() != null) {
                rows.add(List.of("", "", numbers(result, result.estimate(), prediction)));
            }
            if (result.reason() != null) {
                rows.add(List.of("", "", result.reason()));
            }
        }
        return Output.table(rows);
    }

    private static String group(PredictionResult result) {
        return result.group().isEmpty()
                ? ""
                : result.group().entrySet().stream()
                        .map(column -> column.getKey() + " = " + column.getValue())
                        .collect(joining(", ", " (", ")"));
    }

    private static String numbers(PredictionResult result, double estimate, @Nullable Prediction prediction) {
        boolean reported = prediction != null && prediction.estimate() instanceof Estimate.Reported;
        Digits digits = Digits.tellingApart(
                prediction == null ? List.of() : Target.of(prediction.expect()).thresholds(),
                estimate,
                result.low(),
                result.high());
        String level = prediction == null || reported || prediction.intervalLevel() == ASSUMED_LEVEL
                ? ""
                : Numbers.percent(prediction.intervalLevel()) + " ";
        String interval = result.low() == null || result.high() == null
                ? ""
                : ", " + level + "interval " + digits.range(result.low(), result.high());
        String missing = result.missing() == 0 ? "" : ", " + result.missing() + " missing";
        return "estimate " + digits.format(estimate) + interval + ", "
                + (reported ? Method.REPORTED.describe() : "n = " + result.n() + missing);
    }
}
