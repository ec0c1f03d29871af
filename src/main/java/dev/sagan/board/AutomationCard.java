package dev.sagan.board;

import dev.sagan.agents.AgentRunStatus;
import dev.sagan.experiments.Column;
import dev.sagan.inbox.InboxItem;
import dev.sagan.inbox.Label;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A question that the owner has put to an agent. */
public record AutomationCard(
        Label label,
        AgentRunStatus status,
        Column column,
        @Nullable String detail,
        Instant createdAt,
        Instant updatedAt)
        implements Card {
    /** A run that has ended keeps its status for good, so only its place says that the owner has archived it. */
    static Column columnOf(AgentRunStatus status, @Nullable Column placedIn) {
        if (status.isActive()) {
            return Column.RUNNING;
        }
        if (placedIn == Column.ARCHIVED || status == AgentRunStatus.CANCELLED) {
            return Column.ARCHIVED;
        }
        return status == AgentRunStatus.COMPLETED ? Column.DONE : Column.BLOCKED;
    }

    @Override
    public CardKind kind() {
        return CardKind.AUTOMATION;
    }

    @Override
    public Optional<InboxItem.Ask> ask() {
        return Optional.empty();
    }

    @Override
    public boolean isBeingWorkedOn() {
        return status.isWorking();
    }
}
