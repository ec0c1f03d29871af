package dev.sagan.results;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The owner's word that a result must no longer be relied on. */
public record Retraction(
        UUID id, UUID resultId, String reason, @Nullable UUID retractedBy, Instant createdAt) {}
