package dev.sagan.journal;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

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

    /** The owner's page. */
    public static String href(LocalDate day) {
        return "/today/" + day;
    }
}
