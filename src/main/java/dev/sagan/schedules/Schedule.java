package dev.sagan.schedules;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A job, when it runs, and how it last went. One that is paused has no next time. */
public record Schedule(
        ScheduledJob.Kind kind,
        String cadence,
        boolean paused,
        @Nullable Instant nextAt,
        @Nullable ScheduledRun latest) {}
