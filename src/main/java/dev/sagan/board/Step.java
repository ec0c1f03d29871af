package dev.sagan.board;

import dev.sagan.timeline.Actor;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What moving a card to a column comes to. */
public sealed interface Step {
    /** "Send the planner". */
    String label();

    /**
     * Something that the move itself does.
     *
     * @param warning what a slip of the hand would cost, if anything; the pages then ask first
     * @param action returns the agent's run that it starts, if it starts one
     */
    record Work(String label, @Nullable String warning, Function<Actor, Optional<UUID>> action) implements Step {
        static Work of(String label, Consumer<Actor> action) {
            return new Work(label, null, actor -> {
                action.accept(actor);
                return Optional.empty();
            });
        }

        static Work ofAgent(String label, Function<Actor, UUID> action) {
            return new Work(label, null, action.andThen(Optional::of));
        }

        Work warning(String text) {
            return new Work(label, text, action);
        }
    }

    /**
     * Something that the owner decides on a page, having read what is at stake.
     *
     * @param withoutPage what a program gets instead, if the page only asks for something optional
     */
    record Decision(
            String label, Supplier<String> href, @Nullable Work withoutPage) implements Step {
        Decision(String label, Supplier<String> href) {
            this(label, href, null);
        }
    }
}
