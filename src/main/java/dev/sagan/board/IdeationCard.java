package dev.sagan.board;

import dev.sagan.experiments.Column;
import dev.sagan.ideation.IdeaCard;
import dev.sagan.inbox.InboxItem;
import dev.sagan.inbox.Label;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A card of an ideation session that has not been promoted. */
public record IdeationCard(IdeaCard idea) implements Card {
    static Column columnOf(IdeaCard.State state) {
        return state == IdeaCard.State.ARCHIVED ? Column.ARCHIVED : Column.IDEA;
    }

    @Override
    public CardKind kind() {
        return CardKind.IDEA;
    }

    @Override
    public Label label() {
        return new Label(idea.entity(), "", idea.text().title(), idea.href());
    }

    @Override
    public Column column() {
        return columnOf(idea.state());
    }

    @Override
    public IdeaCard.State status() {
        return idea.state();
    }

    @Override
    public Optional<InboxItem.Ask> ask() {
        return Optional.empty();
    }

    @Override
    public boolean isBeingWorkedOn() {
        return false;
    }

    @Override
    public @Nullable String detail() {
        return null;
    }

    @Override
    public Instant createdAt() {
        return idea.createdAt();
    }

    @Override
    public Instant updatedAt() {
        return idea.updatedAt();
    }
}
