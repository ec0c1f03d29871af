package dev.sagan.writeups;

public enum Confidence {
    LOW,
    MODERATE,
    HIGH
}
