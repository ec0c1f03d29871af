package dev.sagan.ideation;

/** A question of a deck. The angle is a word or two, such as "Confounds". Sessions store these. */
public record Prompt(String angle, String question) {}
