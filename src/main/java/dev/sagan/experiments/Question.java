package dev.sagan.experiments;

import org.jspecify.annotations.Nullable;

/** A planner's question. Numbers run on from one round to the next, from 1. */
public record Question(
        int number, int round, String text, @Nullable String answer) {}
