package dev.sagan.evidence;

/** One kind of estimate, over the independent units of one group. With no units, only the first two methods may be asked. */
sealed interface Estimator permits ArmMeans, RankCorrelation {
    /** The number of units in the smallest arm. */
    long n();

    /** Names the smallest arm, as in " with dose=2"; empty if the arms cannot differ in size. */
    String whereSmallest();

    double estimate() throws NoAnswer;

    /** How far floating-point rounding may have moved the estimate. */
    double noise(double estimate);

    /** What {@code interval: t} stands for here. */
    Method formula();

    /** The least {@link #n} for an interval by that formula. */
    int fewestUnits();

    Bounds interval(double level) throws NoAnswer;

    /** False if the formula must stand in for a bootstrap. */
    boolean canResample();

    Bootstrap bootstrap() throws NoAnswer;
}
