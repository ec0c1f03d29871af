package dev.sagan.search;

import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/** Who searches, and so what they can find. */
public sealed interface Reader {
    Reader OWNER = new Owner();

    record Owner() implements Reader {}

    /**
     * One of Sagan's own, which no filter takes beyond one kind of record in its project. It finds no comment, note or
     * report, as reviewers judge blind and guests do not instruct it.
     */
    record Agent(EntityKind kind, UUID project) implements Reader {}

    /**
     * Finds only words that it could read on its own pages.
     *
     * @param granted the records that the owner has shared. What lies within them is looked at too
     * @param view a record as the guest sees it, or empty if they may not read it
     */
    record Guest(Set<UUID> granted, Function<Entity, Optional<Document>> view) implements Reader {}
}
