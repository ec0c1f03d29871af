package dev.sagan.discussion;

import dev.sagan.results.Rewrite;
import dev.sagan.timeline.Entity;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An agent's work on a record's next version, from its open comments.
 *
 * @param base tells the version that it started from
 * @param setback why it ended with the record unchanged
 */
public record Revision(
        UUID id,
        Entity about,
        @Nullable UUID runId,
        String base,
        List<Rewrite.Ask> asks,
        boolean ended,
        @Nullable String setback) {}
