package dev.sagan.todos;

import dev.sagan.experiments.Details;
import dev.sagan.platform.Refusal;
import dev.sagan.timeline.Entity;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The part of a task that people edit. {@code linked} is the record that it is about. */
public record TodoDetails(
        String text,
        @Nullable String bodyMd,
        Details.Priority priority,
        @Nullable String ownerNote,
        @Nullable Entity linked,
        @Nullable UUID projectId) {
    public static final int LONGEST_TEXT = 500;

    public TodoDetails {
        text = text.strip();
        if (text.isEmpty() || text.length() > LONGEST_TEXT) {
            throw Refusal.invalid("A task needs a title of 1 to " + LONGEST_TEXT + " characters.");
        }
    }

    public static TodoDetails of(String text, @Nullable String bodyMd, @Nullable UUID projectId) {
        return new TodoDetails(text, bodyMd, Details.Priority.NORMAL, null, null, projectId);
    }

    public TodoDetails inProject(UUID project) {
        return new TodoDetails(text, bodyMd, priority, ownerNote, linked, project);
    }

    public TodoDetails withPriority(Details.Priority newPriority) {
        return new TodoDetails(text, bodyMd, newPriority, ownerNote, linked, projectId);
    }

    public String wholeText() {
        return bodyMd == null ? text : text + "\n\n" + bodyMd;
    }
}
