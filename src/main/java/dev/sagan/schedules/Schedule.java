package dev.sagan.schedules;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A job, when it runs, and how it last went. */
public record Schedule(
        ScheduledJob.Kind kind,
        String cadence,
        Instant nextAt,
        @Nullable ScheduledRun latest) {}
