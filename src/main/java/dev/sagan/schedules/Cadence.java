package dev.sagan.schedules;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.TextStyle;
import java.time.temporal.TemporalAdjusters;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A time of day. One that the clocks skip comes after the gap, and one that they repeat counts once.
 *
 * @param day null for every day
 */
public record Cadence(@Nullable DayOfWeek day, LocalTime time) {
    public static Cadence daily(LocalTime time) {
        return new Cadence(null, time);
    }

    public static Cadence weekly(DayOfWeek day, LocalTime time) {
        return new Cadence(day, time);
    }

    /** The last day whose time has come. */
    LocalDate lastDue(ZonedDateTime now) {
        LocalDate date =
                day == null ? now.toLocalDate() : now.toLocalDate().with(TemporalAdjusters.previousOrSame(day));
        return on(date, now.getZone()).isAfter(now.toInstant()) ? date.minus(period()) : date;
    }

    Instant next(ZonedDateTime now) {
        return on(lastDue(now).plus(period()), now.getZone());
    }

    Instant on(LocalDate date, ZoneId zone) {
        return ZonedDateTime.of(date, time, zone).toInstant();
    }

    /** "Sundays at 22:00". */
    public String words() {
        return (day == null ? "Daily" : day.getDisplayName(TextStyle.FULL, Locale.ENGLISH) + "s") + " at " + time;
    }

    private Period period() {
        return Period.ofDays(day == null ? 1 : 7);
    }
}
