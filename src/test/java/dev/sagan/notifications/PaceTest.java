package dev.sagan.notifications;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.schema.tables.records.OutboxRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PaceTest {
    private static final Instant NOON = Instant.parse("2026-01-01T12:00:00Z");

    @Test
    void theFirstLeavesAfterAMomentAndTheRestOfABurstWaits() {
        List<OutboxRecord> fresh = List.of(new OutboxRecord().setCreatedAt(NOON).setAttempts(0));

        assertThat(Pace.due(Medium.EMAIL, fresh, null)).isEqualTo(NOON.plusSeconds(3));
        assertThat(Pace.due(Medium.EMAIL, fresh, NOON.minusSeconds(20))).isEqualTo(NOON.plusSeconds(100));
        assertThat(Pace.due(Medium.PUSH, fresh, NOON.minusSeconds(20))).isEqualTo(NOON.plusSeconds(10));
    }

    @Test
    void neitherABusyHourNorADayAsleepUsesUpTheTries() {
        OutboxRecord often = new OutboxRecord().setCreatedAt(NOON).setAttempts(100);
        OutboxRecord seldom = new OutboxRecord().setCreatedAt(NOON).setAttempts(2);
        Instant nextDay = NOON.plus(Duration.ofHours(25));

        assertThat(Pace.isLastTry(often, NOON.plus(Duration.ofHours(1)))).isFalse();
        assertThat(Pace.isLastTry(seldom, nextDay)).isFalse();
        assertThat(Pace.isLastTry(often, nextDay)).isTrue();
    }

    @Test
    void triesSlowDownAndLastAboutADay() {
        List<OutboxRecord> failed =
                List.of(new OutboxRecord().setCreatedAt(NOON).setTriedAt(NOON).setAttempts(3));

        assertThat(Pace.due(Medium.EMAIL, failed, null)).isEqualTo(NOON.plusSeconds(60));
        assertThat(IntStream.range(1, Pace.MOST_TRIES)
                        .mapToObj(Pace::backOff)
                        .reduce(Duration.ZERO, Duration::plus)
                        .toHours())
                .isEqualTo(24);
    }
}
