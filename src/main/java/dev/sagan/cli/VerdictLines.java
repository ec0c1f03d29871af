package dev.sagan.cli;

import static java.util.stream.Collectors.joining;

import dev.sagan.api.PredictionResult;
import dev.sagan.evidence.Method;
import dev.sagan.evidence.Numbers;
import dev.sagan.plans.Estimate;
import dev.sagan.plans.Prediction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Verdicts for a person to read: the claim, then the numbers behind it. */
final class VerdictLines {
    private VerdictLines() {}

    static List<String> of(List<PredictionResult> results, List<Prediction> predictions) {
        Map<String, String> claims = predictions.stream().collect(Collectors.toMap(Prediction::id, Prediction::claim));
        Set<String> reported = predictions.stream()
                .filter(prediction -> prediction.estimate() instanceof Estimate.Reported)
                .map(Prediction::id)
                .collect(Collectors.toSet());
        List<List<String>> rows = new ArrayList<>();
        for (PredictionResult result : results) {
            rows.add(List.of(
                    result.id(), result.verdict().label(), claims.getOrDefault(result.id(), "") + group(result)));
            if (result.estimate() != null) {
                rows.add(List.of("", "", numbers(result, result.estimate(), reported.contains(result.id()))));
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

    private static String numbers(PredictionResult result, double estimate, boolean reported) {
        String interval = result.low() == null || result.high() == null
                ? ""
                : ", interval " + Numbers.format(result.low()) + " to " + Numbers.format(result.high());
        String missing = result.missing() == 0 ? "" : ", " + result.missing() + " missing";
        return "estimate " + Numbers.format(estimate) + interval + ", "
                + (reported ? Method.REPORTED.describe() : "n = " + result.n() + missing);
    }
}
