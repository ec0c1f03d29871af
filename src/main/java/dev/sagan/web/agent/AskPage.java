package dev.sagan.web.agent;

import dev.sagan.inbox.Label;
import dev.sagan.projects.Project;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** {@code about} is null for a question about a project. */
public record AskPage(Form form, @Nullable Label about, List<Project> projects) {
    public record Form(
            String question,
            @Nullable EntityKind kind,
            @Nullable UUID id,
            @Nullable UUID project,
            String role) {
        @Nullable
        Entity about() {
            return kind == null || id == null ? null : new Entity(kind, id);
        }
    }

    public static String href(Entity about) {
        return "/agent/ask?kind=" + about.kind() + "&id=" + about.id();
    }
}
