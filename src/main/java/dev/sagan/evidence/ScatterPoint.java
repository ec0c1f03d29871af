package dev.sagan.evidence;

/** One independent unit of a correlation, as measured and not as ranked: {@code x} is the column in {@code with}, {@code y} the value. */
public record ScatterPoint(String unit, double x, double y) {}
