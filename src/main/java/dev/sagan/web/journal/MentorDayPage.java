package dev.sagan.web.journal;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code earlier} and {@code later} are the nearest days that have an update. */
public record MentorDayPage(
        LocalDate day,
        List<UpdateCard> cards,
        @Nullable LocalDate earlier,
        @Nullable LocalDate later) {}
