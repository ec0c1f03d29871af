package dev.sagan.ideation;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.timeline.Entity;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A sitting of thinking about one record.
 *
 * @param suggesting whether an agent is being asked for cards
 * @param outcome what came of asking last
 */
public record IdeaSession(
        UUID id,
        String title,
        Entity source,
        @Nullable UUID projectId,
        @Nullable String notesMd,
        List<Prompt> deck,
        boolean suggesting,
        @Nullable String outcome,
        @Nullable UUID createdBy,
        @Nullable Instant archivedAt,
        Instant createdAt,
        Instant updatedAt) {

    public static final int LONGEST_TITLE = 300;
    public static final int LONGEST_NOTES = 50_000;

    public enum Status implements Coded {
        ACTIVE,
        ARCHIVED
    }

    public static String hrefOf(UUID id) {
        return "/ideation/" + id;
    }

    public String href() {
        return hrefOf(id);
    }

    public Status status() {
        return archivedAt == null ? Status.ACTIVE : Status.ARCHIVED;
    }

    void requireActive() {
        if (archivedAt != null) {
            throw Refusal.conflict("wrong_status", "This session is archived. Reopen it first.");
        }
    }
}
