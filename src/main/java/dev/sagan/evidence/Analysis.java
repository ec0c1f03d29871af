package dev.sagan.evidence;

import dev.sagan.plans.IntervalMethod;
import dev.sagan.plans.Prediction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the units of one group into an estimate, an interval and a verdict. */
final class Analysis {
    private final Design design;
    private final Prediction prediction;
    private final Tally.Units units;
    private final Estimator estimator;

    private record Result(
            @Nullable Double estimate,
            @Nullable Bounds interval,
            @Nullable String whyNot) {}

    Analysis(Design design, Tally.Units units) {
        this.design = design;
        this.prediction = design.prediction();
        this.units = units;
        this.estimator = units.estimator();
    }

    Finding finding(Map<String, String> group, List<String> files) {
        boolean empty = estimator.n() == 0;
        Result result =
                empty ? new Result(null, null, "There are no values" + estimator.whereSmallest() + ".") : compute();
        String reason = shortfall().orElse(result.whyNot());
        Bounds interval = result.interval();
        return new Finding(
                prediction.id(),
                group,
                reason != null || result.estimate() == null
                        ? Verdict.UNINTERPRETABLE
                        : verdict(result.estimate(), interval),
                result.estimate(),
                interval == null ? null : interval.low(),
                interval == null ? null : interval.high(),
                saturated(estimator.n()),
                saturated(units.gaps().count()),
                reason,
                empty ? null : method(),
                prediction.intervalLevel(),
                design.target().thresholds(),
                estimator instanceof ArmMeans means && means.isPaired(),
                !empty && estimator instanceof ArmMeans means ? arms(means.samples()) : List.of(),
                estimator instanceof RankCorrelation correlation ? correlation.scatter() : List.of(),
                units.cells(),
                files);
    }

    private Result compute() {
        Double estimate = null;
        try {
            estimate = estimator.estimate();
            return new Result(estimate, prediction.interval() == IntervalMethod.NONE ? null : interval(), null);
        } catch (NoAnswer e) {
            return new Result(estimate, null, e.getMessage());
        }
    }

    private Method method() {
        return switch (prediction.interval()) {
            case NONE -> Method.POINT_ONLY;
            case T -> estimator.formula();
            case BOOTSTRAP -> estimator.canResample() ? Method.BOOTSTRAP : estimator.formula();
            case BCA -> estimator.canResample() ? Method.BCA : estimator.formula();
        };
    }

    private Bounds interval() throws NoAnswer {
        if (prediction.interval().resamples() && estimator.n() < IntervalMethod.FEWEST_RESAMPLED) {
            throw new NoAnswer(size() + ", and a bootstrap needs " + IntervalMethod.FEWEST_RESAMPLED
                    + ". With fewer, use `interval: t`.");
        }
        if (estimator.n() < estimator.fewestUnits()) {
            throw NoAnswer.noInterval(size() + ", and an interval needs " + estimator.fewestUnits());
        }
        double level = prediction.intervalLevel();
        Bounds bounds = switch (method()) {
            case BOOTSTRAP -> estimator.bootstrap().percentile(level);
            case BCA -> estimator.bootstrap().bca(level);
            default -> estimator.interval(level);
        };
        if (!Double.isFinite(bounds.low()) || !Double.isFinite(bounds.high())) {
            throw NoAnswer.noInterval("The interval has no finite ends");
        }
        return bounds;
    }

    private Verdict verdict(double estimate, @Nullable Bounds interval) {
        Target target = design.target();
        double noise = estimator.noise(estimate);
        return interval == null ? target.judge(estimate, noise) : target.judge(interval);
    }

    /** Where the data fall short of what the plan promised. */
    private Optional<String> shortfall() {
        Gaps gaps = units.gaps();
        if (gaps.count() > prediction.maxMissing()) {
            return Optional.of("%s missing, and `maxMissing` allows %s: %s."
                    .formatted(
                            gaps.count() == 1 ? "1 value is" : gaps.count() + " values are",
                            prediction.maxMissing(),
                            gaps.describe()));
        }
        return Optional.ofNullable(prediction.minN())
                .filter(least -> estimator.n() > 0 && estimator.n() < least)
                .map(least -> size() + ", and `minN` asks for " + least + ".");
    }

    private String size() {
        return "There " + (estimator.n() == 1 ? "is " : "are ") + Words.count(estimator.n(), "unit")
                + estimator.whereSmallest();
    }

    private List<Arm> arms(List<Sample> samples) {
        return IntStream.range(0, samples.size())
                .mapToObj(arm -> arm(design.arm(arm).labelled(design.armColumns()), samples.get(arm)))
                .toList();
    }

    private Arm arm(Map<String, String> levels, Sample sample) {
        Moments moments = sample.moments();
        Optional<Bounds> interval = prediction.interval() == IntervalMethod.NONE
                ? Optional.empty()
                : Bounds.ofMean(moments, prediction.intervalLevel());
        return new Arm(
                levels.isEmpty() ? prediction.value() : String.join(", ", levels.values()),
                levels,
                saturated(moments.count()),
                moments.mean(),
                interval.map(Bounds::low).orElse(null),
                interval.map(Bounds::high).orElse(null),
                sample.points());
    }

    private static int saturated(long count) {
        return Math.clamp(count, 0, Integer.MAX_VALUE);
    }
}
