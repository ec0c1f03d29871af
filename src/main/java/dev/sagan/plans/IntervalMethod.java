package dev.sagan.plans;

/** How the interval around an estimate is made. */
public enum IntervalMethod {
    T,
    /** No interval: the point itself is compared. */
    NONE
}
