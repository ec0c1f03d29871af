package dev.sagan.board;

import dev.sagan.experiments.Column;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Enough of a card to filter, count and order it without reading its record.
 *
 * @param closedIn its column, if that is Done or Archived
 * @param position in the column {@code placedIn}, where the owner last put it
 */
record Listing(
        CardKind kind,
        UUID id,
        @Nullable Column closedIn,
        @Nullable UUID projectId,
        List<String> tags,
        Instant updatedAt,
        @Nullable Column placedIn,
        int position) {}
