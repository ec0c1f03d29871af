package dev.sagan.evidence;

/** The value of one independent unit, such as "seed 3", in one arm. */
public record Point(String unit, double value) {}
