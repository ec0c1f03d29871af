package dev.sagan.evidence;

import dev.sagan.plans.IntervalMethod;
import dev.sagan.plans.Prediction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns the units of one group into an estimate, an interval and a verdict. */
final class Analysis {
    private final Design design;
    private final Prediction prediction;
    private final Tally.Units units;
    private final List<Moments> arms;
    private final long n;

    Analysis(Design design, Tally.Units units) {
        this.design = design;
        this.prediction = design.prediction();
        this.units = units;
        this.arms = units.arms().stream().map(Sample::moments).toList();
        this.n = arms.stream().mapToLong(Moments::count).min().orElse(0);
    }

    Finding finding(Map<String, String> group, List<String> files) {
        Optional<Bounds> interval = n == 0 ? Optional.empty() : interval();
        Optional<String> obstacle = obstacle(interval.isPresent());
        return new Finding(
                prediction.id(),
                group,
                obstacle.isPresent() ? Verdict.UNINTERPRETABLE : verdict(interval),
                n == 0 ? null : estimate(),
                interval.map(Bounds::low).orElse(null),
                interval.map(Bounds::high).orElse(null),
                saturated(n),
                saturated(units.gaps().count()),
                obstacle.orElse(null),
                n == 0 ? null : method(),
                design.intervalLevel(),
                n == 0
                        ? List.of()
                        : IntStream.range(0, arms.size()).mapToObj(this::arm).toList(),
                files);
    }

    private Method method() {
        return switch (prediction.interval()) {
            case NONE -> Method.POINT_ONLY;
            case T -> {
                if (arms.size() == 1) {
                    yield arms.getFirst().isBinary() ? Method.WILSON : Method.ONE_SAMPLE_T;
                }
                yield units.differences() == null ? Method.WELCH : Method.PAIRED_T;
            }
        };
    }

    private double estimate() {
        Moments differences = units.differences();
        if (differences != null) {
            return differences.mean();
        }
        return arms.size() == 1 ? arms.getFirst().mean() : arms.getFirst().meanMinus(arms.getLast());
    }

    private Optional<Bounds> interval() {
        double level = design.intervalLevel();
        return switch (method()) {
            case POINT_ONLY -> Optional.empty();
            case ONE_SAMPLE_T, WILSON -> intervalOfMean(arms.getFirst());
            case PAIRED_T ->
                Optional.ofNullable(units.differences()).flatMap(differences -> Bounds.oneSample(differences, level));
            case WELCH -> Bounds.welch(arms.getFirst(), arms.getLast(), level);
        };
    }

    private Optional<Bounds> intervalOfMean(Moments sample) {
        double level = design.intervalLevel();
        return sample.isBinary() ? Optional.of(Bounds.wilson(sample, level)) : Bounds.oneSample(sample, level);
    }

    private Verdict verdict(Optional<Bounds> interval) {
        Target target = Target.of(prediction.expect());
        double noise = Moments.ROUNDING_NOISE
                * Math.max(arms.getFirst().magnitude(), arms.getLast().magnitude());
        return interval.map(target::judge).orElseGet(() -> target.judge(estimate(), noise));
    }

    private Optional<String> obstacle(boolean hasInterval) {
        Gaps gaps = units.gaps();
        if (gaps.count() > prediction.maxMissing()) {
            return Optional.of("%s missing, and `maxMissing` allows %s: %s."
                    .formatted(
                            gaps.count() == 1 ? "1 value is" : gaps.count() + " values are",
                            prediction.maxMissing(),
                            gaps.describe()));
        }
        if (n == 0) {
            return Optional.of("There are no values" + whereSmallest() + ".");
        }
        Integer least = prediction.minN();
        String size = "There " + (n == 1 ? "is " : "are ") + Words.count(n, "unit") + whereSmallest();
        if (least != null && n < least) {
            return Optional.of(size + ", and `minN` asks for " + least + ".");
        }
        if (hasInterval || prediction.interval() == IntervalMethod.NONE) {
            return Optional.empty();
        }
        String cause = units.differences() == null ? "The units do not vary" : "Every pair has the same difference";
        return Optional.of(
                (n < 2 ? size + ", and an interval needs 2" : cause + ", and zero variance gives no interval")
                        + ". To compare the estimate alone, use `interval: none`.");
    }

    private String whereSmallest() {
        if (arms.size() == 1 || units.differences() != null) {
            return "";
        }
        return " with " + design.by() + "=" + design.arms().get(arms.getFirst().count() == n ? 0 : 1);
    }

    private Arm arm(int index) {
        Moments sample = arms.get(index);
        Optional<Bounds> interval =
                prediction.interval() == IntervalMethod.NONE ? Optional.empty() : intervalOfMean(sample);
        return new Arm(
                design.by() == null
                        ? prediction.value()
                        : design.arms().get(index).label(),
                saturated(sample.count()),
                sample.mean(),
                interval.map(Bounds::low).orElse(null),
                interval.map(Bounds::high).orElse(null),
                units.arms().get(index).points());
    }

    private static int saturated(long count) {
        return Math.clamp(count, 0, Integer.MAX_VALUE);
    }
}
