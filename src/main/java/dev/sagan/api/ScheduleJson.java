package dev.sagan.api;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.schedules.Schedule;
import dev.sagan.schedules.ScheduledJob;
import dev.sagan.schedules.ScheduledRun;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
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

    /** Who asked for a run, and when it left the queue, are not kept: those two fields are always null. */
    public record JobRunView(
            UUID id,
            ScheduledJob.Kind kind,
            LocalDate day,
            boolean byHand,
            ScheduledRun.Status status,
            @Nullable String note,
            @Nullable String href,
            @Nullable UUID requestedBy,
            JobRunRequest requestPayload,
            @Nullable JobRunResult resultPayload,
            @Nullable String lastError,
            @Nullable Instant startedAt,
            @Nullable Instant completedAt,
            Instant createdAt,
            Instant updatedAt) {

        static JobRunView of(ScheduledRun run) {
            boolean failed = run.status() == ScheduledRun.Status.FAILED;
            return new JobRunView(
                    run.id(),
                    run.kind(),
                    run.day(),
                    run.byHand(),
                    run.status(),
                    run.note(),
                    run.href(),
                    null,
                    new JobRunRequest(run.day()),
                    failed || run.completedAt() == null ? null : new JobRunResult(run.note(), run.href()),
                    failed ? run.note() : null,
                    null,
                    run.completedAt(),
                    run.createdAt(),
                    requireNonNullElse(run.completedAt(), run.createdAt()));
        }
    }

    public record JobRunRequest(LocalDate day) {}

    public record JobRunResult(
            @Nullable String note, @Nullable String href) {}

    public record JobRunList(List<JobRunView> jobs) {
        static JobRunList of(List<ScheduledRun> runs) {
            return new JobRunList(runs.stream().map(JobRunView::of).toList());
        }
    }

    public record JobRunReply(JobRunView job) {}
}
