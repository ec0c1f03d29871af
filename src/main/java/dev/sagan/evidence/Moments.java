package dev.sagan.evidence;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The running count, mean and spread of a sample. Sums are exact, so the order of the values cannot change a digit. */
final class Moments {
    /** Differences smaller than this share of the values' size are left by floating-point rounding, not by the experiment. */
    static final double ROUNDING_NOISE = 1e-13;

    private long count;
    private BigDecimal sum = BigDecimal.ZERO;
    private BigDecimal sumOfSquares = BigDecimal.ZERO;
    private double magnitude;
    private boolean binary = true;

    void add(double value) {
        add(BigDecimal.valueOf(value), Math.abs(value));
        binary &= value == 0 || value == 1;
    }

    /** Adds the mean of some values. Its rounding noise is theirs, however small it is itself. */
    void addMean(Moments values) {
        add(BigDecimal.valueOf(values.mean()), values.magnitude);
        binary = false;
    }

    /** Adds a contrast within one cluster, such as the difference of its arms. */
    void addContrast(double contrast, double sizeOfItsTerms) {
        add(BigDecimal.valueOf(contrast), sizeOfItsTerms);
        binary = false;
    }

    /** Adds {@code trials} values, of which {@code successes} are 1 and the rest 0. */
    void addTrials(double successes, long trials) {
        count += trials;
        sum = sum.add(BigDecimal.valueOf(successes));
        sumOfSquares = sumOfSquares.add(BigDecimal.valueOf(successes));
        magnitude = 1;
    }

    private void add(BigDecimal value, double size) {
        count++;
        sum = sum.add(value);
        sumOfSquares = sumOfSquares.add(value.multiply(value));
        magnitude = Math.max(magnitude, size);
    }

    long count() {
        return count;
    }

    boolean isBinary() {
        return binary;
    }

    double magnitude() {
        return magnitude;
    }

    double mean() {
        return preciseMean().doubleValue();
    }

    /** The sum of the means, each times its sign, rounded only once. */
    static double contrast(List<Moments> terms, IntUnaryOperator sign) {
        return IntStream.range(0, terms.size())
                .mapToObj(i -> terms.get(i).preciseMean().multiply(BigDecimal.valueOf(sign.applyAsInt(i))))
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .doubleValue();
    }

    /** The standard error of the mean; zero if there is one value, or if the values differ only by rounding noise. */
    double standardError() {
        if (count < 2) {
            return 0;
        }
        BigDecimal n = BigDecimal.valueOf(count);
        BigDecimal variance = sumOfSquares
                .multiply(n)
                .subtract(sum.multiply(sum))
                .divide(n.multiply(n.subtract(BigDecimal.ONE)), MathContext.DECIMAL128);
        double deviation = variance.sqrt(MathContext.DECIMAL128).doubleValue();
        return deviation <= magnitude * ROUNDING_NOISE ? 0 : deviation / Math.sqrt((double) count);
    }

    private BigDecimal preciseMean() {
        return sum.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128);
    }
}
