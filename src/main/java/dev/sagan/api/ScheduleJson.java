package dev.sagan.api;

import dev.sagan.schedules.Schedule;
import dev.sagan.schedules.ScheduledRun;
import java.math.BigDecimal;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Scheduled jobs and their runs, as they are taken and sent. */
public final class ScheduleJson {
    private ScheduleJson() {}

    public record ScheduleList(String timeZone, BigDecimal agentCapUsd, List<Schedule> schedules) {}

    public record ScheduleSettingsChange(
            @Nullable String timeZone, @Nullable BigDecimal agentCapUsd) {}

    /** {@code cadence} is a time such as "Fridays at 17:00". */
    public record ScheduleChange(
            @Nullable Boolean paused, @Nullable String cadence) {}

    public record RunForDay(@Nullable String day) {}

    public record JobRunStarted(boolean ok, UUID jobRunId, ScheduledRun.Status status, UUID correlationId) {
        static JobRunStarted of(ScheduledRun run) {
            return new JobRunStarted(true, run.id(), run.status(), run.id());
        }
    }

    public record JobRunList(List<ScheduledRun> jobs) {}

    public record JobRunReply(ScheduledRun job) {}
}
