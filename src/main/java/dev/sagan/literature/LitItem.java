package dev.sagan.literature;

import static java.util.stream.Collectors.joining;

import dev.sagan.experiments.Details.Priority;
import dev.sagan.platform.Coded;
import dev.sagan.references.Reference;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A paper or post in the library.
 *
 * @param foundBy the source that suggested it
 * @param queuePosition its place in the reading queue; null if it is not there
 * @param notesMd the owner's own
 */
public record LitItem(
        UUID id,
        Reference reference,
        Shelf shelf,
        @Nullable String foundBy,
        Subject topic,
        ReadState readState,
        Priority priority,
        @Nullable Integer queuePosition,
        @Nullable String notesMd,
        Reasons reasons,
        @Nullable Ranking ranking,
        Instant createdAt,
        Instant updatedAt) {

    /** What it says, why it matters, and what it threatens. */
    public record Reasons(
            @Nullable String summary,
            @Nullable String relevance,
            @Nullable String threat) {
        public static final Reasons NONE = new Reasons(null, null, null);

        /** Those that are there. */
        List<String> texts() {
            return Stream.of(summary, relevance, threat)
                    .filter(Objects::nonNull)
                    .toList();
        }
    }

    public enum Shelf implements Coded {
        /** A source found it, and the owner has done nothing with it. */
        SUGGESTED,
        KEPT,
        /** It is remembered, so that no source suggests it again. */
        DISMISSED
    }

    public enum ReadState implements Coded {
        UNREAD,
        SUMMARY_READ,
        SAVED_FOR_LATER,
        READING,
        READ,
        READ_DEEPLY;

        public boolean isFinished() {
            return this == READ || this == READ_DEEPLY;
        }
    }

    public enum Subject implements Coded {
        CURRENT_PROJECT,
        GENERAL_SAFETY,
        GENERAL_AI,
        COGNITIVE_SCIENCE,
        NEUROSCIENCE,
        OTHER
    }

    public Entity entity() {
        return new Entity(EntityKind.LIT_ITEM, id);
    }

    public String title() {
        return reference.title();
    }

    public String href() {
        return hrefOf(id);
    }

    public static String hrefOf(UUID id) {
        return "/library/" + id;
    }

    /** All that is known of it, to discuss or to give to an agent as material. */
    public String text() {
        return Stream.of(
                        reference.byline(),
                        reference.link().orElse(null),
                        reference.abstractText(),
                        reasons.summary(),
                        reasons.relevance(),
                        reasons.threat(),
                        notesMd)
                .filter(part -> part != null && !part.isEmpty())
                .collect(joining("\n\n"));
    }
}
