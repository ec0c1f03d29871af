package dev.sagan.plans;

/** The quantity that a prediction is about. */
public sealed interface Estimate {

    record Mean() implements Estimate {}

    /** The mean where column {@code by} is {@code first}, minus the mean where it is {@code second}. */
    record Difference(String by, String first, String second) implements Estimate {}
}
