package dev.sagan.evidence;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.simple.RandomSource;

/**
 * Seeded bootstrap intervals, which resample the units of each stratum.
 *
 * <p>Plain ones are too narrow for tens of units: they take the variance to be known, and divide it by n and not n - 1. So the tails
 * are moved out by as much as a t interval allows for both (Hesterberg, "What teachers should know about the bootstrap", 2015).
 */
final class Bootstrap {
    /** Beyond this, resampling is slow and gains nothing on a formula. */
    static final int MOST_UNITS = 20_000;

    private static final int RESAMPLES = 9_999;
    // To change the seed or the generator is to change what sealed plans give.
    private static final long SEED = 1979;

    private final int[] sizes;
    private final double noise;
    private final ToDoubleFunction<int[][]> statistic;
    private final double estimate;
    private final List<double[]> influences;
    /** Sorted, with those that are undefined last. */
    private final double[] replicates;

    /**
     * @param sizes the number of units in each stratum
     * @param noise how close two values of the statistic must be to count as equal
     * @param statistic of how often each unit of each stratum was drawn; NaN where it is undefined
     */
    Bootstrap(int[] sizes, double noise, ToDoubleFunction<int[][]> statistic) {
        this.sizes = sizes.clone();
        this.noise = noise;
        this.statistic = statistic;
        this.estimate = statistic.applyAsDouble(everyUnitOnce());
        this.influences =
                IntStream.range(0, sizes.length).mapToObj(this::jackknife).toList();
        this.replicates = resample();
    }

    /** Sorts units, given as one array a variable, so that what is drawn does not depend on the order of the rows. */
    static List<double[]> inOrderOfValue(List<double[]> variables) {
        List<double[]> units = IntStream.range(0, variables.getFirst().length)
                .mapToObj(unit -> variables.stream()
                        .mapToDouble(values -> values[unit] + 0.0)
                        .toArray())
                .sorted(Arrays::compare)
                .toList();
        return IntStream.range(0, variables.size())
                .mapToObj(variable ->
                        units.stream().mapToDouble(unit -> unit[variable]).toArray())
                .toList();
    }

    Bounds percentile(double level) throws NoAnswer {
        double reach = reach(level);
        return between(-reach, reach);
    }

    Bounds bca(double level) throws NoAnswer {
        double reach = reach(level);
        double below = Arrays.stream(replicates)
                .map(value ->
                        Double.isNaN(value) || Math.abs(value - estimate) <= noise ? 0.5 : value < estimate ? 1 : 0)
                .sum();
        double bias = Quantiles.normalScore(below / RESAMPLES);
        double acceleration = acceleration();
        if (!Double.isFinite(bias) || Math.abs(acceleration) * (Math.abs(bias) + reach) >= 1) {
            throw new NoAnswer("The units are too skewed for a BCa interval at this level. Use `interval: bootstrap`.");
        }
        return between(
                bias + (bias - reach) / (1 - acceleration * (bias - reach)),
                bias + (bias + reach) / (1 - acceleration * (bias + reach)));
    }

    /** The normal score at which the resamples lie as far out as the ends of a t interval. */
    private double reach(double level) throws NoAnswer {
        List<Uncertainty> strata = new ArrayList<>();
        double resampledError = 0;
        for (double[] influence : influences) {
            double size = influence.length;
            double error = Arrays.stream(influence).reduce(0, StrictMath::hypot);
            strata.add(new Uncertainty(error * Math.sqrt(size / (size - 1)), size - 1));
            resampledError = StrictMath.hypot(resampledError, error);
        }
        if (!(resampledError > 0) || Double.isInfinite(resampledError)) {
            throw NoAnswer.noInterval(
                    "The estimate rests on one unit, or does not vary, so a bootstrap gives no interval");
        }
        Uncertainty whole = Uncertainty.ofSum(strata);
        return Quantiles.t(level, whole.degreesOfFreedom()) * whole.error() / resampledError;
    }

    private double acceleration() {
        double[] all = influences.stream().flatMapToDouble(Arrays::stream).toArray();
        double length = Arrays.stream(all).reduce(0, StrictMath::hypot);
        return Arrays.stream(all)
                        .map(influence -> StrictMath.pow(influence / length, 3))
                        .sum()
                / 6;
    }

    /** A resample with no value could lie beyond either end, so it counts towards both tails. */
    private Bounds between(double lowScore, double highScore) throws NoAnswer {
        int undefined = (int) Arrays.stream(replicates).filter(Double::isNaN).count();
        int low = rank(Quantiles.shareBelow(lowScore)) - 1 - undefined;
        int high = RESAMPLES - rank(Quantiles.shareBelow(-highScore));
        if (low < 0 || high >= RESAMPLES - undefined) {
            throw NoAnswer.noInterval("The estimate is undefined in " + undefined + " of " + RESAMPLES
                    + " resamples, so it has no bounded interval");
        }
        if (replicates[high] - replicates[low] <= noise) {
            throw NoAnswer.noInterval("The resamples do not vary, and zero variance gives no interval");
        }
        return new Bounds(withoutNoise(replicates[low]), withoutNoise(replicates[high]));
    }

    /** Resamples of counts often land on a threshold itself, and a stray last digit must not lift them over it. */
    private double withoutNoise(double end) {
        if (noise == 0 || !Double.isFinite(end)) {
            return end;
        }
        BigDecimal step = BigDecimal.valueOf(noise);
        return BigDecimal.valueOf(end)
                .setScale(step.scale() - step.precision() + 1, RoundingMode.HALF_EVEN)
                .doubleValue();
    }

    private static int rank(double tail) {
        return Math.clamp((long) (tail * (RESAMPLES + 1)), 1, RESAMPLES);
    }

    private double[] resample() {
        UniformRandomProvider random = RandomSource.XO_RO_SHI_RO_128_PP.create(SEED);
        int[][] draws = everyUnitOnce();
        double[] values = new double[RESAMPLES];
        for (int resample = 0; resample < RESAMPLES; resample++) {
            for (int[] stratum : draws) {
                Arrays.fill(stratum, 0);
                for (int draw = 0; draw < stratum.length; draw++) {
                    stratum[random.nextInt(stratum.length)]++;
                }
            }
            values[resample] = statistic.applyAsDouble(draws);
        }
        Arrays.sort(values);
        return values;
    }

    /** Each unit's share in the estimate's error, from leaving it out. */
    private double[] jackknife(int stratum) {
        int[][] draws = everyUnitOnce();
        int size = sizes[stratum];
        double[] without = new double[size];
        for (int unit = 0; unit < size; unit++) {
            draws[stratum][unit] = 0;
            without[unit] = statistic.applyAsDouble(draws);
            draws[stratum][unit] = 1;
        }
        double mean = Arrays.stream(without).sum() / size;
        return Arrays.stream(without)
                .map(value -> (mean - value) * (size - 1) / size)
                .toArray();
    }

    private int[][] everyUnitOnce() {
        return Arrays.stream(sizes)
                .mapToObj(size -> IntStream.generate(() -> 1).limit(size).toArray())
                .toArray(int[][]::new);
    }
}
