package dev.sagan.results;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sagan.evidence.Digits;
import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Verdict;
import java.util.List;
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
        List<Double> thresholds,
        int n,
        int missing,
        @Nullable String reason) {
    // Quantiles may differ in their last digits from one processor to another.
    private static final double TOLERANCE = 1e-9;

    public Measurement {
        requireNonNull(id);
        requireNonNull(group);
        requireNonNull(verdict);
        thresholds = List.copyOf(thresholds);
    }

    public static Measurement of(Finding finding) {
        return new Measurement(
                finding.id(),
                finding.group(),
                finding.verdict(),
                finding.estimate(),
                finding.low(),
                finding.high(),
                finding.thresholds(),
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
        return numbers(Digits.tellingApart(thresholds, estimate, low, high));
    }

    /** "supported, 0.412 (0.301 to 0.523), n = 8", with enough digits to show where it differs from the other. */
    public static String words(@Nullable Measurement shown, @Nullable Measurement other) {
        if (shown == null) {
            return "no verdict";
        }
        Measurement beside = other == null || shown.agreesWith(other) ? shown : other;
        return shown.verdict.label() + ", "
                + shown.numbers(Digits.tellingApart(
                        shown.thresholds,
                        shown.estimate,
                        shown.low,
                        shown.high,
                        beside.estimate,
                        beside.low,
                        beside.high));
    }

    private String numbers(Digits digits) {
        if (estimate == null) {
            return "no estimate";
        }
        // Only a reported number has an estimate and no units.
        String basis = n == 0 ? "reported" : "n = " + n + (missing == 0 ? "" : ", " + missing + " missing");
        return digits.format(estimate) + (low == null || high == null ? "" : " (" + digits.range(low, high) + ")")
                + ", " + basis;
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
