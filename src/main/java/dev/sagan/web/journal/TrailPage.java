package dev.sagan.web.journal;

import dev.sagan.web.page.Paged;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** With no day, the trail of all days. */
public record TrailPage(@Nullable LocalDate day, ZoneId zone, Paged<StepRow> rows) {}
