package dev.sagan.schedules;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.time.format.TextStyle;
import java.time.temporal.TemporalAdjusters;
import java.util.Locale;

/** A time of day, on one day of each week. One that the clocks skip comes after the gap, and one that they repeat counts once. */
public record Cadence(DayOfWeek day, LocalTime time) {
    /** The last time that it was due, which may be now. */
    ZonedDateTime latest(ZonedDateTime now) {
        LocalDate date = now.toLocalDate().with(TemporalAdjusters.previousOrSame(day));
        ZonedDateTime due = ZonedDateTime.of(date, time, now.getZone());
        return due.isAfter(now) ? ZonedDateTime.of(date.minusWeeks(1), time, now.getZone()) : due;
    }

    ZonedDateTime next(ZonedDateTime now) {
        return ZonedDateTime.of(latest(now).toLocalDate().plusWeeks(1), time, now.getZone());
    }

    /** "Sundays at 22:00". */
    public String words() {
        return day.getDisplayName(TextStyle.FULL, Locale.ENGLISH) + "s at " + time;
    }
}
