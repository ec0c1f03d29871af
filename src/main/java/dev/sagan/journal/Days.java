package dev.sagan.journal;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Days as the journal writes them. */
public final class Days {
    private static final DateTimeFormatter BRIEF = DateTimeFormatter.ofPattern("d MMM yyyy", Locale.ENGLISH);
    private static final DateTimeFormatter FULL = DateTimeFormatter.ofPattern("EEEE d MMMM yyyy", Locale.ENGLISH);

    private Days() {}

    public static String brief(LocalDate day) {
        return BRIEF.format(day);
    }

    public static String full(LocalDate day) {
        return FULL.format(day);
    }

    /** "14:05". */
    public static String clock(Instant time, ZoneId zone) {
        return LocalTime.ofInstant(time, zone).truncatedTo(ChronoUnit.MINUTES).toString();
    }

    /** With the date too, if the time is not on that day. */
    public static String clock(Instant time, LocalDate day, ZoneId zone) {
        return LocalDate.ofInstant(time, zone).equals(day) ? clock(time, zone) : moment(time, zone);
    }

    public static String moment(Instant time, ZoneId zone) {
        return brief(LocalDate.ofInstant(time, zone)) + ", " + clock(time, zone);
    }

    /** Keeps the order of the items. */
    public static <T> Map<LocalDate, List<T>> group(List<T> items, Function<T, LocalDate> dayOf) {
        return items.stream().collect(Collectors.groupingBy(dayOf, LinkedHashMap::new, Collectors.toList()));
    }

    /** The owner's page. */
    public static String href(LocalDate day) {
        return "/today/" + day;
    }
}
