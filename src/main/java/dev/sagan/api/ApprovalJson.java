package dev.sagan.api;

import dev.sagan.inbox.InboxItem;
import dev.sagan.timeline.EntityKind;
import dev.sagan.workflow.OwnerMove;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the routes for the inbox send. */
public final class ApprovalJson {
    private ApprovalJson() {}

    /** The record that a decision is made on. */
    public record Action(EntityKind kind, UUID id, String status) {}

    /**
     * {@code number} and {@code moves} are there when it is an experiment's own turn; {@code marker} is "#12" or "T3". An
     * item about machines or the halt has no action, and may have no entity.
     */
    public record ApprovalItem(
            String key,
            InboxItem.Group group,
            int urgencyRank,
            String title,
            String context,
            String requestedAction,
            String kind,
            String status,
            @Nullable EntityKind entityKind,
            @Nullable UUID entityId,
            String href,
            @Nullable Action action,
            @Nullable Integer number,
            String marker,
            InboxItem.Ask ask,
            List<OwnerMove> moves,
            @Nullable String seal,
            Instant createdAt,
            Instant updatedAt) {}

    /** What the owner put on hold is listed apart, and is not counted. */
    public record ApprovalList(List<ApprovalItem> items, List<ApprovalItem> onHold) {}

    record ApprovalCount(int count) {}
}
