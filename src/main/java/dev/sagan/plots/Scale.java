package dev.sagan.plots;

import dev.sagan.evidence.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An axis that covers some values with a little room to spare, and has round ticks. Its ends are exponents if it is logarithmic. */
record Scale(double low, double high, boolean logarithmic) {
    record Tick(double value, String label) {}

    static Scale covering(DoubleStream values) {
        return covering(values, false);
    }

    static Scale covering(DoubleStream values, boolean logarithmic) {
        DoubleSummaryStatistics range =
                values.map(value -> logarithmic ? Math.log10(value) : value).summaryStatistics();
        double size = Math.max(Math.abs(range.getMin()), Math.abs(range.getMax()));
        double span = range.getMax() - range.getMin();
        double room = span > size * 1e-9 ? span * 0.06 : size * 0.1;
        room = room < Double.MIN_NORMAL ? 1 : room;
        return new Scale(range.getMin() - room, range.getMax() + room, logarithmic);
    }

    /** How far along the axis a value lies, from 0 to 1. */
    double share(double value) {
        return ((logarithmic ? Math.log10(value) : value) - low) / (high - low);
    }

    List<Tick> ticks(int mostSteps) {
        if (!logarithmic) {
            return labelled(steps(low, high, mostSteps));
        }
        if (high - low < 1) {
            return labelled(steps(Math.pow(10, low), Math.pow(10, high), mostSteps));
        }
        int stride = (int) Math.ceil((high - low) / mostSteps);
        List<Integer> digits = high - low < 2 ? List.of(1, 2, 5) : List.of(1);
        return labelled(IntStream.rangeClosed((int) Math.floor(low), (int) Math.ceil(high))
                .filter(exponent -> exponent % stride == 0)
                .boxed()
                .flatMap(exponent -> digits.stream().map(digit -> BigDecimal.valueOf(digit, -exponent)))
                .filter(tick -> Math.abs(share(tick.doubleValue()) - 0.5) <= 0.5)
                .toList());
    }

    static int longestLabel(List<Tick> ticks) {
        return ticks.stream().mapToInt(tick -> tick.label().length()).max().orElse(1);
    }

    private static List<BigDecimal> steps(double from, double to, int most) {
        double leastStep = (to - from) / most;
        int exponent = (int) Math.floor(Math.log10(leastStep));
        BigDecimal step = Stream.of(1, 2, 5, 10, 20)
                .map(digits -> BigDecimal.valueOf(digits, -exponent))
                .filter(candidate -> candidate.doubleValue() >= leastStep)
                .findFirst()
                .orElseThrow();
        BigDecimal first =
                BigDecimal.valueOf(from).divide(step, 0, RoundingMode.CEILING).multiply(step);
        return Stream.iterate(first, tick -> tick.doubleValue() <= to, step::add)
                .toList();
    }

    /** Round thousands and millions are shortened, all alike, so that an axis of training steps fits a phone. */
    private static List<Tick> labelled(List<BigDecimal> ticks) {
        int zeros = ticks.stream()
                .filter(tick -> tick.signum() != 0)
                .mapToInt(tick -> -tick.stripTrailingZeros().scale())
                .min()
                .orElse(0);
        double largest = ticks.stream()
                .mapToDouble(tick -> tick.abs().doubleValue())
                .max()
                .orElse(0);
        int shift = largest >= 1e12 || largest < 1e4 || zeros < 3 ? 0 : largest >= 1e6 && zeros >= 5 ? 6 : 3;
        String unit = shift == 0 ? "" : shift == 3 ? "k" : "M";
        return ticks.stream()
                .map(tick -> new Tick(
                        tick.doubleValue(),
                        Numbers.exact(tick.movePointLeft(shift)) + (tick.signum() == 0 ? "" : unit)))
                .toList();
    }
}
