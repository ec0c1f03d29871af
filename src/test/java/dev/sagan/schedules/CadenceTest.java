package dev.sagan.schedules;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import org.junit.jupiter.api.Test;

class CadenceTest {
    private static final ZoneId PARIS = ZoneId.of("Europe/Paris");

    @Test
    void aWeeklyJobIsDueFromItsVeryMinute() {
        Cadence cadence = Cadence.weekly(DayOfWeek.SUNDAY, LocalTime.of(22, 0));

        assertThat(cadence.lastDue(at("2026-06-14T19:59:59Z"))).isEqualTo("2026-06-07");
        assertThat(cadence.lastDue(at("2026-06-14T20:00:00Z"))).isEqualTo("2026-06-14");
        assertThat(cadence.next(at("2026-06-14T20:00:00Z"))).isEqualTo("2026-06-21T20:00:00Z");
        assertThat(cadence.words()).isEqualTo("Sundays at 22:00");
    }

    @Test
    void aTimeThatTheClocksSkipOrRepeatComesOnce() {
        Cadence cadence = Cadence.daily(LocalTime.of(2, 30));

        assertThat(cadence.next(at("2026-03-29T00:00:00Z"))).isEqualTo("2026-03-29T01:30:00Z");
        assertThat(cadence.next(at("2026-03-29T01:30:00Z"))).isEqualTo("2026-03-30T00:30:00Z");
        assertThat(cadence.lastDue(at("2026-10-25T01:10:00Z"))).isEqualTo("2026-10-25");
        assertThat(cadence.next(at("2026-10-25T01:10:00Z"))).isEqualTo("2026-10-26T01:30:00Z");
    }

    private static ZonedDateTime at(String instant) {
        return Instant.parse(instant).atZone(PARIS);
    }
}
