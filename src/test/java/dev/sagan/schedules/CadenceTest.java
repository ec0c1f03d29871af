package dev.sagan.schedules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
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

    @Test
    void aJobMovesToATypedTimeAndStaysAsFrequent() {
        Cadence weekly = Cadence.weekly(DayOfWeek.SUNDAY, LocalTime.of(22, 0));
        Cadence daily = Cadence.daily(LocalTime.of(6, 0));

        assertThat(List.of("Tuesdays at 09:05", " tue 9:05 ", "Tues, 9:05", "TUESDAY 09:05"))
                .allSatisfy(typed -> assertThat(weekly.movedTo(typed).words()).isEqualTo("Tuesdays at 09:05"));
        assertThat(weekly.movedTo("17:00").words()).isEqualTo("Sundays at 17:00");
        assertThat(daily.movedTo(daily.words())).isEqualTo(daily);
        assertThat(List.of("", "Friday", "Friday 24:00", "Friday 5:00 pm", "Daily at 06:00"))
                .allSatisfy(typed -> assertThatThrownBy(() -> weekly.movedTo(typed))
                        .hasMessageContaining("Write it as Sundays at 22:00"));
        assertThatThrownBy(() -> daily.movedTo("Friday 06:00")).hasMessageContaining("Write it as Daily at 06:00");
    }

    private static ZonedDateTime at(String instant) {
        return Instant.parse(instant).atZone(PARIS);
    }
}
