package dev.sagan.knowledge;

import static java.util.Objects.requireNonNull;

import dev.sagan.platform.Coded;
import dev.sagan.timeline.Entity;
import org.jspecify.annotations.Nullable;

/**
 * How a record stands to another, seen from the first.
 *
 * @param outgoing whether the first is the one that does what the origin says
 * @param link there if, and only if, the origin is a link
 */
public record Tie(
        Entity other,
        Origin origin,
        boolean outgoing,
        @Nullable Link link) {

    /** Where Sagan knows it from. */
    public enum Origin implements Coded {
        LINK,
        BELIEF_TESTED,
        FOLLOW_UP,
        RESULT,
        TASK,
        MENTION,
        COMMENT
    }

    static Tie of(Link link, Entity seenFrom) {
        return new Tie(link.otherThan(seenFrom), Origin.LINK, link.from().equals(seenFrom), link);
    }

    /** What stands between the first record and the other in a sentence: "is tested by". */
    public String words() {
        return switch (origin) {
            case LINK -> words(requireNonNull(link).type());
            case BELIEF_TESTED -> words(LinkType.TESTS);
            case FOLLOW_UP -> outgoing ? "follows up" : "is followed up by";
            case RESULT -> outgoing ? "is a result of" : "has the result";
            case TASK -> outgoing ? "is about" : "has the task";
            case MENTION -> outgoing ? "mentions" : "is mentioned in";
            case COMMENT -> "came up in comments on";
        };
    }

    private String words(LinkType type) {
        return outgoing ? type.forward() : type.backward();
    }

    /** A note is the owner's own, and may name anything. */
    Tie withoutNote() {
        return link == null
                ? this
                : new Tie(
                        other,
                        origin,
                        outgoing,
                        new Link(link.id(), link.from(), link.type(), link.to(), null, link.createdAt()));
    }
}
