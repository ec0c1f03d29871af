package dev.sagan.schedules;

import dev.sagan.platform.Refusal;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A time of day. One that the clocks skip comes after the gap, and one that they repeat counts once.
 *
 * @param day null for every day
 */
public record Cadence(@Nullable DayOfWeek day, LocalTime time) {
    private static final Pattern TYPED =
            Pattern.compile("(?:([a-z]{3,}?)s?,?\\s+)?(?:at\\s+)?([01]?\\d|2[0-3]):([0-5]\\d)");

    public static Cadence daily(LocalTime time) {
        return new Cadence(null, time);
    }

    public static Cadence weekly(DayOfWeek day, LocalTime time) {
        return new Cadence(day, time);
    }

    /** As often as this, at a time such as "Fridays at 17:00" or "fri 17:00". A time alone keeps the day. */
    Cadence movedTo(String typed) {
        Matcher parts = TYPED.matcher(typed.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw notATime(typed);
        }
        LocalTime wanted = LocalTime.of(Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(3)));
        String name = parts.group(1);
        if (name == null || (day == null && name.equals("daily"))) {
            return new Cadence(day, wanted);
        }
        return Stream.of(DayOfWeek.values())
                .filter(named ->
                        day != null && named.name().toLowerCase(Locale.ROOT).startsWith(name))
                .findFirst()
                .map(named -> weekly(named, wanted))
                .orElseThrow(() -> notATime(typed));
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

    private Refusal notATime(String typed) {
        return Refusal.invalid(
                "\"" + typed + "\" is not a time for this job. Write it as " + words() + ", on the 24-hour clock.");
    }
}
