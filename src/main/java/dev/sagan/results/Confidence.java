package dev.sagan.results;

public enum Confidence {
    LOW,
    MODERATE,
    HIGH
}
