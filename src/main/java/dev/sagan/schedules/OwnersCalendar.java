package dev.sagan.schedules;

import static dev.sagan.platform.schema.Tables.SCHEDULE_SETTINGS;

import dev.sagan.platform.Refusal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Days as the owner lives them. One on which the clocks change has 23 or 25 hours. */
@Service
public class OwnersCalendar {
    private static final Pattern DAY = Pattern.compile("[12]\\d{3}-\\d\\d-\\d\\d");

    private final DSLContext db;

    OwnersCalendar(DSLContext db) {
        this.db = db;
    }

    /** The server's own, until the owner has chosen. */
    public ZoneId zone() {
        String chosen = db.fetchSingle(SCHEDULE_SETTINGS).getTimeZone();
        return chosen == null ? ZoneId.systemDefault() : ZoneId.of(chosen);
    }

    public boolean isZoneChosen() {
        return db.fetchSingle(SCHEDULE_SETTINGS).getTimeZone() != null;
    }

    public void setZone(String name) {
        String zone = ZoneId.getAvailableZoneIds().stream()
                .filter(name.strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> Refusal.invalid(
                        "\"" + name + "\" is not a time zone. Give a name such as Europe/Paris or America/New_York."));
        db.update(SCHEDULE_SETTINGS).set(SCHEDULE_SETTINGS.TIME_ZONE, zone).execute();
    }

    public LocalDate today() {
        return dayOf(Instant.now());
    }

    public LocalDate dayOf(Instant time) {
        return LocalDate.ofInstant(time, zone());
    }

    public Instant startOf(LocalDate day) {
        return day.atStartOfDay(zone()).toInstant();
    }

    /** A date as people and programs type it. None means today. */
    public LocalDate parse(@Nullable String typed) {
        String text = typed == null || typed.isBlank() ? "today" : typed.strip();
        try {
            return switch (text.toLowerCase(Locale.ROOT)) {
                case "today" -> today();
                case "yesterday" -> today().minusDays(1);
                case String date when DAY.matcher(date).matches() -> LocalDate.parse(date);
                default -> throw notADay(text);
            };
        } catch (DateTimeException e) {
            throw notADay(text);
        }
    }

    private static Refusal notADay(String text) {
        return Refusal.invalid("\"" + text + "\" is not a day. Write it as 2026-03-29, today or yesterday.");
    }
}
