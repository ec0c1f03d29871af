package dev.sagan.evidence;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;

/** A vertical axis that covers some values with a little room to spare, and has round ticks. */
record Scale(double low, double high) {
    private static final int MOST_STEPS = 6;

    static Scale covering(DoubleSummaryStatistics values) {
        double size = Math.max(Math.abs(values.getMin()), Math.abs(values.getMax()));
        double span = values.getMax() - values.getMin();
        double room = span > size * 1e-9 ? span * 0.08 : size * 0.1;
        room = room < Double.MIN_NORMAL ? 1 : room;
        return new Scale(values.getMin() - room, values.getMax() + room);
    }

    /** How far down the axis a value lies, from 0 to 1. */
    double depth(double value) {
        return (high - value) / (high - low);
    }

    List<BigDecimal> ticks() {
        double leastStep = (high - low) / MOST_STEPS;
        int exponent = (int) Math.floor(Math.log10(leastStep));
        BigDecimal step = Stream.of(1, 2, 5, 10, 20)
                .map(digits -> BigDecimal.valueOf(digits, -exponent))
                .filter(candidate -> candidate.doubleValue() >= leastStep)
                .findFirst()
                .orElseThrow();
        BigDecimal first =
                BigDecimal.valueOf(low).divide(step, 0, RoundingMode.CEILING).multiply(step);
        return Stream.iterate(first, tick -> tick.doubleValue() <= high, step::add)
                .toList();
    }
}
