package dev.sagan.ideation;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A thought that may become an experiment or a task.
 *
 * @param source like {@code projectId}, its session's
 * @param prompt the question that it answers
 */
public record IdeaCard(
        UUID id,
        UUID sessionId,
        Entity source,
        @Nullable UUID projectId,
        Text text,
        @Nullable String prompt,
        Author author,
        State state,
        @Nullable Promotion promotion,
        Instant createdAt,
        Instant updatedAt) {

    public static final int LONGEST_TITLE = 300;
    public static final int LONGEST_BODY = 20_000;

    public enum State implements Coded {
        DRAFT,
        PROMOTED,
        ARCHIVED
    }

    public enum Author implements Coded {
        USER,
        /** Made by rule, from what the record says. */
        SAGAN,
        AGENT
    }

    /** All but the first make a task. */
    public enum Target implements Coded {
        EXPERIMENT,
        TASK,
        BELIEF_UPDATE,
        LITERATURE_TASK,
        CLEAN_RESULT_QUESTION
    }

    public record Promotion(Target target, UUID id) {
        public Entity entity() {
            return new Entity(target == Target.EXPERIMENT ? EntityKind.EXPERIMENT : EntityKind.TODO, id);
        }
    }

    public record Text(String title, String bodyMd) {
        private static final int USUAL_TITLE = 160;

        public Text {
            title = Texts.storable(title).strip().replaceAll("\\s+", " ");
            bodyMd = Texts.storable(bodyMd).replace("\r\n", "\n").strip();
            if (title.isEmpty() || title.length() > LONGEST_TITLE) {
                throw Refusal.invalid("An idea needs a title of 1 to " + LONGEST_TITLE + " characters.");
            }
            if (bodyMd.length() > LONGEST_BODY) {
                throw Refusal.invalid("An idea has at most " + LONGEST_BODY + " characters. Make two cards of it.");
            }
        }

        /** The first line is the title. One that is too long for that is also kept whole, in the body. */
        public static Text of(String written) {
            String whole = written.strip();
            String line = whole.lines().findFirst().orElseThrow(() -> Refusal.invalid("Write the idea first."));
            String title = line.replaceFirst("^#{1,6} +", "").strip();
            return title.length() > USUAL_TITLE
                    ? new Text(Texts.cut(title, USUAL_TITLE), whole)
                    : new Text(title, whole.substring(line.length()));
        }

        public String whole() {
            return (title + "\n\n" + bodyMd).strip();
        }
    }

    public static String hrefOf(UUID id) {
        return "/e/idea_card/" + id;
    }

    public String href() {
        return hrefOf(id);
    }

    public Entity entity() {
        return new Entity(EntityKind.IDEA_CARD, id);
    }

    void requireNotPromoted() {
        if (promotion != null) {
            throw Refusal.conflict(
                    "already_promoted",
                    "This idea has become " + (promotion.target() == Target.EXPERIMENT ? "an experiment" : "a task")
                            + ". Go on with that.");
        }
    }
}
