package dev.sagan.literature.outside;

import java.time.Duration;

/**
 * How hard a request is tried.
 *
 * @param longestWait for a host's turn
 */
public record Patience(int tries, Duration timeLimit, Duration longestWait) {
    /** Somebody is waiting for the answer. */
    public static final Patience INTERACTIVE = new Patience(1, Duration.ofSeconds(15), Duration.ofSeconds(8));

    public static final Patience BACKGROUND = new Patience(3, Duration.ofSeconds(30), Duration.ofSeconds(90));
}
