package dev.sagan.notifications;

import dev.sagan.platform.schema.tables.records.OutboxRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** When the messages that wait for one place may leave. */
final class Pace {
    /** Long enough for a burst to arrive, and for a plan that is approved at once to be settled. */
    static final Duration GATHER = Duration.ofSeconds(3);

    private static final Duration FIRST_RETRY = Duration.ofSeconds(15);
    private static final Duration LONGEST_RETRY = Duration.ofHours(1);

    /** About a day of tries. Counted, not timed, so that a laptop which slept still has them all. */
    static final int MOST_TRIES = 32;

    private Pace() {}

    static Instant due(Medium medium, List<OutboxRecord> waiting, @Nullable Instant lastSent) {
        OutboxRecord newest = waiting.getLast();
        Stream<Instant> waits = Stream.of(
                waiting.getFirst().getCreatedAt().plus(GATHER),
                lastSent == null ? Instant.MIN : lastSent.plus(medium.quiet()),
                // News does not sit out the back-off of what failed before it.
                newest.getTriedAt() == null ? Instant.MIN : newest.getTriedAt().plus(backOff(newest.getAttempts())));
        return waits.max(Comparator.naturalOrder()).orElseThrow();
    }

    /** Each piece of news brings a try of all that waits, so a busy hour must not use the tries up. */
    static boolean isLastTry(OutboxRecord row, Instant now) {
        return row.getAttempts() + 1 >= MOST_TRIES
                && !now.isBefore(row.getCreatedAt().plus(Duration.ofDays(1)));
    }

    static Duration backOff(int tries) {
        Duration doubled = FIRST_RETRY.multipliedBy(1L << Math.clamp(tries - 1L, 0, 10));
        return doubled.compareTo(LONGEST_RETRY) < 0 ? doubled : LONGEST_RETRY;
    }
}
