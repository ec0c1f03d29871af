package dev.sagan.todos;

import dev.sagan.experiments.Details;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.timeline.Entity;
import java.time.LocalDate;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The part of a task that people edit. {@code linked} is the record that it is about. */
public record TodoDetails(
        String text,
        @Nullable String bodyMd,
        Details.Priority priority,
        @Nullable String ownerNote,
        @Nullable Entity linked,
        @Nullable UUID projectId,
        @Nullable Intent intent,
        @Nullable LocalDate due) {

    /** What kind of work it is. A label only. */
    public enum Intent implements Coded {
        EXPLORATORY,
        HYPOTHESIS,
        REPLICATION,
        MEASUREMENT,
        ENGINEERING
    }

    public static final int LONGEST_TEXT = 500;

    public TodoDetails {
        text = text.strip();
        if (text.isEmpty() || text.length() > LONGEST_TEXT) {
            throw Refusal.invalid("A task needs a title of 1 to " + LONGEST_TEXT + " characters.");
        }
        if (due != null && (due.getYear() < 2000 || due.getYear() > 9999)) {
            throw Refusal.invalid("A task cannot be due on " + due + ". Check the year.");
        }
    }

    /** With no intent and no due day. */
    public TodoDetails(
            String text,
            @Nullable String bodyMd,
            Details.Priority priority,
            @Nullable String ownerNote,
            @Nullable Entity linked,
            @Nullable UUID projectId) {
        this(text, bodyMd, priority, ownerNote, linked, projectId, null, null);
    }

    public static TodoDetails of(String text, @Nullable String bodyMd, @Nullable UUID projectId) {
        return new TodoDetails(text, bodyMd, Details.Priority.NORMAL, null, null, projectId);
    }

    public TodoDetails inProject(UUID project) {
        return new TodoDetails(text, bodyMd, priority, ownerNote, linked, project, intent, due);
    }

    public TodoDetails withPriority(Details.Priority newPriority) {
        return new TodoDetails(text, bodyMd, newPriority, ownerNote, linked, projectId, intent, due);
    }

    public TodoDetails restated(String newText, @Nullable String newBody) {
        return new TodoDetails(newText, newBody, priority, ownerNote, linked, projectId, intent, due);
    }

    public TodoDetails scheduled(@Nullable Intent newIntent, @Nullable LocalDate newDue) {
        return new TodoDetails(text, bodyMd, priority, ownerNote, linked, projectId, newIntent, newDue);
    }

    public String wholeText() {
        return bodyMd == null ? text : text + "\n\n" + bodyMd;
    }
}
