package dev.sagan.compute;

import static java.util.Objects.requireNonNull;

import dev.sagan.compute.backend.MachineProvider;
import dev.sagan.compute.backend.Shape;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.schema.tables.records.RentalsRecord;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A machine that Sagan has asked for, or found with its mark.
 *
 * @param jobId null for an orphan, as are the scope, the project and the shape
 * @param detail the provider's words on it, or why Sagan let it go
 * @param used whether its job has been let onto it, so that its disk may hold something
 * @param usdPerHour what it costs as it was last seen
 * @param deadline when it is stopped, whatever its job does
 */
public record Rental(
        UUID id,
        String name,
        String backend,
        String account,
        @Nullable UUID jobId,
        @Nullable UUID scopeId,
        @Nullable UUID projectId,
        @Nullable Shape shape,
        @Nullable String providerId,
        @Nullable String address,
        State state,
        Wanted wanted,
        @Nullable String detail,
        boolean used,
        BigDecimal usdPerHour,
        BigDecimal spentUsd,
        Instant deadline,
        @Nullable Instant seenAt,
        Instant createdAt,
        @Nullable Instant endedAt) {

    /** For a machine to come up, over all of a job's tries to get one. */
    static final Duration STARTING_TIME = Duration.ofMinutes(30);

    /** After the job's deadline, to take its outputs. */
    public static final Duration COLLECTION_TIME = Duration.ofMinutes(30);

    private static final Duration QUICK_START = Duration.ofSeconds(30);

    /** What its provider last said. It may bill in every state but the last. */
    public enum State implements Coded {
        /** Asked for, with no answer yet. */
        REQUESTED,
        STARTING,
        RUNNING,
        STOPPED,
        PREEMPTED,
        FAILED,
        GONE;

        static State of(MachineProvider.State seen) {
            return switch (seen) {
                case STARTING -> STARTING;
                case RUNNING -> RUNNING;
                case STOPPED -> STOPPED;
                case PREEMPTED -> PREEMPTED;
                case FAILED -> FAILED;
            };
        }
    }

    /** What Sagan is bringing about. */
    public enum Wanted implements Coded {
        RUNNING,
        STOPPED,
        DELETED
    }

    /** For a machine that is asked for now. */
    static Instant deadlineFor(Job job) {
        return Instant.now().plus(STARTING_TIME).plus(job.deadline()).plus(COLLECTION_TIME);
    }

    public boolean isOrphan() {
        return jobId == null;
    }

    /** Stopped for good, with a disk that only the owner may delete. */
    public boolean isKeptDisk() {
        return state == State.STOPPED && wanted == Wanted.STOPPED;
    }

    /** Whether it is not yet as Sagan wants it. One that is slow to start may take minutes more, and providers limit requests. */
    boolean mayChangeSoon() {
        if (wanted != Wanted.RUNNING) {
            return !isKeptDisk();
        }
        return used ? state != State.RUNNING : Instant.now().isBefore(createdAt.plus(QUICK_START));
    }

    MachineProvider.Ref ref() {
        return new MachineProvider.Ref(account, name, requireNonNull(providerId));
    }

    static Rental of(RentalsRecord row) {
        return new Rental(
                row.getId(),
                row.getName(),
                row.getBackend(),
                row.getAccount(),
                row.getJobId(),
                row.getScopeId(),
                row.getProjectId(),
                Json.fromNullableColumn(row.getShape(), Shape.class),
                row.getProviderId(),
                row.getAddress(),
                Coded.parse(State.class, row.getState()),
                Coded.parse(Wanted.class, row.getWanted()),
                row.getDetail(),
                row.getUsed(),
                row.getUsdPerHour(),
                row.getSpentUsd(),
                row.getDeadline(),
                row.getSeenAt(),
                row.getCreatedAt(),
                row.getEndedAt());
    }
}
