package dev.sagan.inbox;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Something that waits for the owner and is not an experiment's own turn: a task, a merge, a failed push, a retracted source, a
 * result that a script filed, an update of a belief, or a proposed link.
 *
 * @param status that of the record
 * @param fix what to do, if the context is a cause
 * @param planRunId the run whose plan waits for a decision
 * @param href where it is settled
 */
public record Errand(
        String key,
        InboxItem.Ask ask,
        Label label,
        String status,
        String context,
        @Nullable String fix,
        @Nullable UUID planRunId,
        String href,
        Instant since) {}
