package dev.sagan.results;

import static java.util.stream.Collectors.joining;

import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Numbers;
import dev.sagan.evidence.Verdict;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A finding as it is published: its verdict and numbers, without the points behind them. */
public record Measurement(
        String id,
        Map<String, String> group,
        Verdict verdict,
        @Nullable Double estimate,
        @Nullable Double low,
        @Nullable Double high,
        int n,
        int missing,
        @Nullable String reason) {
    // Quantiles may differ in their last digits from one processor to another.
    private static final double TOLERANCE = 1e-9;

    public static Measurement of(Finding finding) {
        return new Measurement(
                finding.id(),
                finding.group(),
                finding.verdict(),
                finding.estimate(),
                finding.low(),
                finding.high(),
                finding.n(),
                finding.missing(),
                finding.reason());
    }

    /** {@code H1}, or {@code H1 (model=small)} for a group. */
    public String name() {
        return group.isEmpty()
                ? id
                : id
                        + new TreeMap<>(group)
                                .entrySet().stream()
                                        .map(part -> part.getKey() + "=" + part.getValue())
                                        .collect(joining(", ", " (", ")"));
    }

    /** "0.412 (0.301 to 0.523), n = 8". */
    public String numbers() {
        if (estimate == null) {
            return "no estimate";
        }
        return Numbers.format(estimate)
                + (low == null || high == null ? "" : " (" + Numbers.format(low) + " to " + Numbers.format(high) + ")")
                + ", n = " + n + (missing == 0 ? "" : ", " + missing + " missing");
    }

    /** "supported, 0.412 (0.301 to 0.523), n = 8". */
    public static String words(@Nullable Measurement measurement) {
        return measurement == null ? "no verdict" : measurement.verdict.label() + ", " + measurement.numbers();
    }

    /** The wording of the reason is not compared. */
    boolean agreesWith(Measurement other) {
        return verdict == other.verdict
                && n == other.n
                && missing == other.missing
                && isNear(estimate, other.estimate)
                && isNear(low, other.low)
                && isNear(high, other.high);
    }

    private static boolean isNear(@Nullable Double first, @Nullable Double second) {
        if (first == null || second == null) {
            return first == null && second == null;
        }
        return Math.abs(first - second) <= TOLERANCE * Math.max(Math.abs(first), Math.abs(second));
    }
}
