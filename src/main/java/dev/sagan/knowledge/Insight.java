package dev.sagan.knowledge;

import dev.sagan.platform.Coded;
import dev.sagan.timeline.Entity;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A link between records of two projects that a scan proposed.
 *
 * @param agentRunId null if it was found by shared words alone
 */
public record Insight(
        UUID id,
        Entity from,
        LinkType type,
        Entity to,
        String why,
        @Nullable UUID agentRunId,
        Status status,
        Instant createdAt) {

    public static final String PAGE = "/insights";

    public enum Status implements Coded {
        PROPOSED,
        ACCEPTED,
        DISMISSED
    }

    /** Its page. */
    public String href() {
        return PAGE + "/" + id;
    }
}
