package dev.sagan.schedules;

import dev.sagan.platform.Coded;
import dev.sagan.platform.schema.tables.records.ScheduledRunsRecord;
import java.time.Instant;
import java.time.LocalDate;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@link ScheduledJob}.
 *
 * @param day the owner's day on which it was due, or for which it was started by hand
 * @param href the page of what it made
 */
public record ScheduledRun(
        UUID id,
        ScheduledJob.Kind kind,
        LocalDate day,
        boolean byHand,
        Status status,
        @Nullable String note,
        @Nullable String href,
        Instant createdAt,
        @Nullable Instant completedAt) {
    public enum Status implements Coded {
        QUEUED,
        RUNNING,
        COMPLETED,
        FAILED,
        SKIPPED
    }

    static ScheduledRun of(ScheduledRunsRecord row) {
        return new ScheduledRun(
                row.getId(),
                Coded.parse(ScheduledJob.Kind.class, row.getKind()),
                row.getDay(),
                row.getByHand(),
                Coded.parse(Status.class, row.getStatus()),
                row.getNote(),
                row.getHref(),
                row.getCreatedAt(),
                row.getCompletedAt());
    }
}
