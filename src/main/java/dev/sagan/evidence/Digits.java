package dev.sagan.evidence;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How many significant digits the numbers of one statement are shown with. */
public record Digits(int count) {
    public static final Digits USUAL = new Digits(3);

    // What differs only after so many is floating-point noise.
    private static final Digits MOST = new Digits(12);

    /** The usual three, or more if rounding would make two of the values equal, or move one onto or past a threshold. */
    public static Digits tellingApart(List<Double> thresholds, @Nullable Double... values) {
        List<Double> known = Arrays.stream(values)
                .filter(Objects::nonNull)
                .filter(Double::isFinite)
                .toList();
        List<Integer> order = MOST.comparisons(known, thresholds);
        return IntStream.range(USUAL.count, MOST.count)
                .mapToObj(Digits::new)
                .filter(digits -> digits.comparisons(known, thresholds).equals(order))
                .findFirst()
                .orElse(MOST);
    }

    /** The same in every locale: 3.70, -0.171, 12300. Only sizes under 1e-6 or from 1e12 get an exponent. */
    public String format(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        if (value == 0) {
            return "0";
        }
        BigDecimal rounded = round(value);
        return Numbers.write(rounded.setScale(rounded.scale() + count - rounded.precision(), RoundingMode.UNNECESSARY));
    }

    public String range(double low, double high) {
        return format(low) + " to " + format(high);
    }

    private List<Integer> comparisons(List<Double> values, List<Double> thresholds) {
        List<BigDecimal> rounded = values.stream().map(this::round).toList();
        return Stream.concat(rounded.stream(), thresholds.stream().map(MOST::round))
                .flatMap(other -> rounded.stream().map(other::compareTo))
                .toList();
    }

    private BigDecimal round(double value) {
        return BigDecimal.valueOf(value).round(new MathContext(count, RoundingMode.HALF_UP));
    }
}
