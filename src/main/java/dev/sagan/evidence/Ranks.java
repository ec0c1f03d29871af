package dev.sagan.evidence;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The order of the units in each of some variables, from which Spearman's correlation follows for the sample or any resample. */
final class Ranks {
    /** A variable with no more than this share of its variance left is explained by the controls. */
    private static final double NOTHING_LEFT = 1e-12;
    /** So many products of ranks fit a long. */
    private static final int BATCH = 16_384;

    /** For each variable and unit, a position in the sorted values. Equal values have the same one. */
    private final int[][] positions;

    private Ranks(int[][] positions) {
        this.positions = positions;
    }

    /** Empties each list once it is ranked, to make room for ranking the next. */
    static Ranks consume(List<DoubleList> variables) {
        return new Ranks(variables.stream().map(Ranks::positionsOf).toArray(int[][]::new));
    }

    private static int[] positionsOf(DoubleList values) {
        double[] sorted = values.toArray();
        Arrays.sort(sorted);
        int[] positions = new int[sorted.length];
        Arrays.setAll(positions, unit -> Arrays.binarySearch(sorted, values.get(unit)));
        values.clear();
        return positions;
    }

    int size() {
        return positions[0].length;
    }

    boolean varies(int variable) {
        return Arrays.stream(positions[variable]).anyMatch(position -> position != positions[variable][0]);
    }

    Ranks inOrderOfValue() {
        return new Ranks(Bootstrap.inOrderOfValue(Arrays.stream(positions)
                        .map(units -> Arrays.stream(units).asDoubleStream().toArray())
                        .toList())
                .stream()
                .map(units -> Arrays.stream(units)
                        .mapToInt(position -> (int) position)
                        .toArray())
                .toArray(int[][]::new));
    }

    /**
     * The correlation of the first two variables' ranks, with those of the others partialled out; NaN if one has no variance left.
     *
     * @param draws how often each unit counts
     */
    double correlation(int[] draws) {
        int[][] ranks = Arrays.stream(positions)
                .map(units -> centredRanks(units, draws))
                .toArray(int[][]::new);
        int count = ranks.length;
        double[][] products = new double[count][count];
        for (int i = 0; i < count; i++) {
            for (int j = 0; j <= i; j++) {
                products[i][j] = sumOfProducts(positions[i], ranks[i], positions[j], ranks[j], draws);
            }
        }
        double[] floor = IntStream.range(0, count)
                .mapToDouble(i -> products[i][i] * NOTHING_LEFT)
                .toArray();
        for (int control = count - 1; control >= 2; control--) {
            if (products[control][control] > floor[control]) {
                partialOut(products, control);
            }
        }
        if (products[0][0] <= floor[0] || products[1][1] <= floor[1]) {
            return Double.NaN;
        }
        return Math.clamp(products[1][0] / Math.sqrt(products[0][0] * products[1][1]), -1.0, 1.0);
    }

    private static void partialOut(double[][] products, int control) {
        for (int i = 0; i < control; i++) {
            for (int j = 0; j <= i; j++) {
                products[i][j] -= products[control][i] * products[control][j] / products[control][control];
            }
        }
    }

    /** For each position, twice the distance of its mid-rank from the mean rank, which is a whole number. */
    private static int[] centredRanks(int[] positions, int[] draws) {
        int[] ranks = new int[positions.length];
        int total = 0;
        for (int unit = 0; unit < positions.length; unit++) {
            ranks[positions[unit]] += draws[unit];
            total += draws[unit];
        }
        int below = 0;
        for (int position = 0; position < ranks.length; position++) {
            int tied = ranks[position];
            ranks[position] = 2 * below + tied - total;
            below += tied;
        }
        return ranks;
    }

    /** Exact, so that the order of the units changes no digit. */
    private static double sumOfProducts(int[] xPositions, int[] xRanks, int[] yPositions, int[] yRanks, int[] draws) {
        BigInteger sum = BigInteger.ZERO;
        for (int start = 0; start < draws.length; start += BATCH) {
            long batch = 0;
            for (int unit = start; unit < Math.min(draws.length, start + BATCH); unit++) {
                batch += (long) draws[unit] * xRanks[xPositions[unit]] * yRanks[yPositions[unit]];
            }
            sum = sum.add(BigInteger.valueOf(batch));
        }
        return sum.doubleValue();
    }
}
