package dev.sagan.board;

import dev.sagan.experiments.Column;
import dev.sagan.inbox.InboxItem;
import dev.sagan.inbox.Label;
import dev.sagan.results.CleanResult;
import dev.sagan.results.ResultStatus;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.Optional;

public record ResultCard(CleanResult result) implements Card {
    static Column columnOf(ResultStatus status) {
        return switch (status) {
            case DRAFT -> Column.CLEAN_RESULTS;
            case REVIEWING -> Column.REVIEW;
            case BLOCKED -> Column.BLOCKED;
            case APPROVED, SHARED -> Column.DONE;
            case ARCHIVED, RETRACTED -> Column.ARCHIVED;
        };
    }

    @Override
    public Optional<InboxItem.Ask> ask() {
        return switch (result.status()) {
            case REVIEWING -> Optional.of(InboxItem.Ask.REVIEW);
            case BLOCKED -> Optional.of(InboxItem.Ask.UNBLOCK);
            case DRAFT, APPROVED, SHARED, ARCHIVED, RETRACTED -> Optional.empty();
        };
    }

    @Override
    public CardKind kind() {
        return CardKind.CLEAN_RESULT;
    }

    @Override
    public Label label() {
        return new Label(
                new Entity(EntityKind.CLEAN_RESULT, result.id()),
                "",
                result.text().title(),
                result.href());
    }

    @Override
    public Column column() {
        return columnOf(result.status());
    }

    @Override
    public ResultStatus status() {
        return result.status();
    }

    @Override
    public boolean isBeingWorkedOn() {
        return false;
    }

    @Override
    public String detail() {
        return result.text().claim();
    }

    @Override
    public Instant createdAt() {
        return result.createdAt();
    }

    @Override
    public Instant updatedAt() {
        return result.updatedAt();
    }
}
