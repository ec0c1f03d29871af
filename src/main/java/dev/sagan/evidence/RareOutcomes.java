package dev.sagan.evidence;

import java.util.List;
import java.util.LongSummaryStatistics;

/**
 * Rates of independent trials in arms of unequal size. The smaller arm may well see no success, and a t interval or a bootstrap then takes
 * its rate to be certain: with 30 trials against 300 at one low rate, nearly half of all experiments can find a difference.
 */
final class RareOutcomes {
    static final int FEWEST = 10;

    private static final double UNEQUAL = 1.2;

    private RareOutcomes() {}

    static boolean mislead(List<Moments> arms) {
        LongSummaryStatistics sizes = arms.stream().mapToLong(Moments::count).summaryStatistics();
        return arms.stream().allMatch(Moments::isBinary)
                && (double) sizes.getMax() > UNEQUAL * (double) sizes.getMin()
                && arms.stream()
                        .anyMatch(arm ->
                                Math.round(Math.min(arm.mean(), 1 - arm.mean()) * (double) arm.count()) < FEWEST);
    }

    /** Combines the arms' Wilson intervals (Newcombe, 1998, method 10; for an interaction, Newcombe, 2001). */
    static Bounds newcombe(List<Moments> arms, double level) {
        double down = 0;
        double up = 0;
        for (int arm = 0; arm < arms.size(); arm++) {
            Bounds own = Bounds.wilson(arms.get(arm), level);
            double below = arms.get(arm).mean() - own.low();
            double above = own.high() - arms.get(arm).mean();
            down = StrictMath.hypot(down, Design.sign(arm) > 0 ? below : above);
            up = StrictMath.hypot(up, Design.sign(arm) > 0 ? above : below);
        }
        double estimate = Moments.contrast(arms, Design::sign);
        return new Bounds(estimate - down, estimate + up);
    }
}
