package dev.sagan.board;

import dev.sagan.experiments.Column;
import dev.sagan.inbox.InboxItem;
import dev.sagan.inbox.Label;
import dev.sagan.platform.Coded;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One piece of work on the board. */
public sealed interface Card permits ExperimentCard, IdeationCard, TaskCard, ResultCard, AutomationCard {
    CardKind kind();

    Label label();

    Column column();

    Coded status();

    /** What the inbox asks of the owner for it. */
    Optional<InboxItem.Ask> ask();

    boolean isBeingWorkedOn();

    /** A line about it: why it is blocked, or what it claims. */
    @Nullable
    String detail();

    Instant createdAt();

    Instant updatedAt();

    /** When it came to stand as it does. */
    default Instant since() {
        return updatedAt();
    }

    default UUID id() {
        return label().entity().id();
    }

    default Whose turn() {
        if (ask().filter(ask -> ask.group() != InboxItem.Group.ON_HOLD).isPresent()) {
            return Whose.OWNER;
        }
        return isBeingWorkedOn() ? Whose.SAGAN : Whose.NOBODY;
    }
}
