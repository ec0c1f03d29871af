package dev.sagan.narratives;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One request for a project's review. Once it has ended, {@code note} says how, and there is a narrative unless it failed. */
public record LiteratureReview(
        UUID id,
        UUID projectId,
        @Nullable UUID narrativeId,
        @Nullable String note,
        Instant createdAt,
        @Nullable Instant completedAt) {}
