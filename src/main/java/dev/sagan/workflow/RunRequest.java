package dev.sagan.workflow;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What somebody asks of an agent.
 *
 * @param text null if the task's own text says it all
 * @param projectId needed only if the record has no project, and there are several
 * @param role one of the project's own roles, or null for the built-in one
 */
public record RunRequest(
        @Nullable String text,
        @Nullable UUID projectId,
        @Nullable String role) {
    public static final int LONGEST_TEXT = 12_000;
    public static final RunRequest NOTHING_MORE = new RunRequest(null, null, null);

    public RunRequest {
        text = Texts.blankToNull(text);
        role = Texts.blankToNull(role);
        if (text != null && text.length() > LONGEST_TEXT) {
            throw Refusal.invalid(
                    "A request has at most 12,000 characters. Put the rest in a task's details, or in a file of the repository.");
        }
    }

    String requireText() {
        if (text == null) {
            throw Refusal.invalid("Say what you want of the agent.");
        }
        return text;
    }
}
