package dev.sagan.notifications;

import dev.sagan.timeline.Entity;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What to tell people. Title and body are plain text, and may be a user's own.
 *
 * @param href the path of the page that it opens
 * @param about a guest is told only while they may read this record
 * @param actorUserId who caused it, and so is not told
 * @param onceKey nobody is told twice under one key
 */
public record Notice(
        NotificationKind kind,
        String title,
        @Nullable String body,
        String href,
        @Nullable Entity about,
        @Nullable UUID actorUserId,
        @Nullable UUID commentId,
        @Nullable UUID agentRunId,
        @Nullable String onceKey) {

    public Notice {
        if (!href.startsWith("/") || href.startsWith("//")) {
            throw new IllegalArgumentException("A notice opens a path on this server, not " + href);
        }
    }

    public static Notice of(NotificationKind kind, String title, @Nullable String body, String href) {
        return new Notice(kind, title, body, href, null, null, null, null, null);
    }

    public Notice about(@Nullable Entity record) {
        return new Notice(kind, title, body, href, record, actorUserId, commentId, agentRunId, onceKey);
    }

    public Notice by(@Nullable UUID userId) {
        return new Notice(kind, title, body, href, about, userId, commentId, agentRunId, onceKey);
    }

    public Notice ofComment(@Nullable UUID id) {
        return new Notice(kind, title, body, href, about, actorUserId, id, agentRunId, onceKey);
    }

    public Notice ofAgentRun(@Nullable UUID id) {
        return new Notice(kind, title, body, href, about, actorUserId, commentId, id, onceKey);
    }

    public Notice once(String key) {
        return new Notice(kind, title, body, href, about, actorUserId, commentId, agentRunId, key);
    }
}
