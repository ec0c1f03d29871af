package dev.sagan.notifications;

import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What one person was told.
 *
 * @param settledAt when what it asked for left the inbox
 */
public record Notification(
        UUID id,
        UUID userId,
        @Nullable UUID actorUserId,
        NotificationKind kind,
        String title,
        @Nullable String body,
        String href,
        @Nullable EntityKind entityKind,
        @Nullable UUID entityId,
        @Nullable UUID commentId,
        @Nullable UUID agentRunId,
        SendState emailStatus,
        @Nullable Instant emailedAt,
        Instant createdAt,
        @Nullable Instant readAt,
        @Nullable Instant settledAt) {}
