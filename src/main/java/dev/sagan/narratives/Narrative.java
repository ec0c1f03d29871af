package dev.sagan.narratives;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A project's story, or a part of it, in Markdown.
 *
 * @param revision grows with every change of the text
 * @param generatedFrom the narrative that it began as a copy of, the agent's run that drafted it, or the project from whose
 *     records Sagan did
 */
public record Narrative(
        UUID id,
        UUID projectId,
        Text text,
        Status status,
        int revision,
        @Nullable Entity generatedFrom,
        @Nullable Instant publishedAt,
        Instant createdAt,
        Instant updatedAt) {

    public static final int LONGEST_TITLE = 300;
    public static final int LONGEST_BODY = 200_000;

    public enum Status implements Coded {
        DRAFT,
        PUBLISHED,
        ARCHIVED
    }

    public record Text(String title, String bodyMd) {
        public Text {
            title = Texts.storable(title).strip().replaceAll("\\s+", " ");
            bodyMd = Texts.storable(bodyMd)
                    .replace("\r\n", "\n")
                    .replaceFirst("^\uFEFF", "")
                    .stripTrailing();
            if (title.isEmpty() || title.length() > LONGEST_TITLE) {
                throw Refusal.invalid("A narrative needs a title of 1 to " + LONGEST_TITLE + " characters.");
            }
            if (bodyMd.length() > LONGEST_BODY) {
                throw Refusal.invalid("A narrative has at most " + LONGEST_BODY + " characters. Split it in two.");
            }
        }

        /** The body without a first heading that repeats the title, as that of a file mostly does. */
        public String belowTitle() {
            return bodyMd.replaceFirst("(?i)\\A\\s*#{1,6} +" + Pattern.quote(title) + " *\\n", "");
        }
    }

    public static String hrefOf(UUID id) {
        return "/e/project_narrative/" + id;
    }

    public String href() {
        return hrefOf(id);
    }

    public Entity entity() {
        return new Entity(EntityKind.PROJECT_NARRATIVE, id);
    }

    public boolean isPublished() {
        return status == Status.PUBLISHED;
    }
}
