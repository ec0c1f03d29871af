package dev.sagan.plans;

/** An error or a warning, at a 1-based line of the plan file. */
public record Problem(int line, String message) {}
