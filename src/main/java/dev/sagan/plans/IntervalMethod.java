package dev.sagan.plans;

/** How the interval around an estimate is made. */
public enum IntervalMethod {
    T,
    /** The percentile bootstrap. */
    BOOTSTRAP,
    /** The bias-corrected and accelerated bootstrap. */
    BCA,
    /** No interval: the point itself is compared. */
    NONE;

    /** The least number of units in an arm from which a bootstrap gives an interval. */
    public static final int FEWEST_RESAMPLED = 20;

    public boolean resamples() {
        return this == BOOTSTRAP || this == BCA;
    }
}
