package dev.sagan.knowledge;

import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A claim that the lab holds, and revises as results come in. Its versions count from 1. */
public record Belief(UUID id, int number, int version, BeliefContent content, Instant createdAt, Instant updatedAt) {

    /** {@code resultId} is the result whose update made it. */
    public record Version(
            int number,
            BeliefContent content,
            @Nullable String reason,
            @Nullable UUID resultId,
            String authorKind,
            Instant createdAt) {}

    public Entity entity() {
        return new Entity(EntityKind.BELIEF, id);
    }

    /** What people call it by: "B3". */
    public String marker() {
        return "B" + number;
    }

    public String title() {
        return content.title();
    }

    public BeliefStatus status() {
        return content.status();
    }

    /** Its page. */
    public String href() {
        return hrefOf(id);
    }

    public static String hrefOf(UUID id) {
        return "/e/belief/" + id;
    }
}
