package dev.sagan.discussion;

import dev.sagan.timeline.Entity;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A record, as far as a discussion of it goes.
 *
 * @param href the owner's page of it
 * @param text as the owner reads it
 * @param plan an experiment's or a task's latest, or else empty
 * @param home null if no repository belongs to it
 */
public record Topic(
        Entity entity,
        String title,
        String href,
        String text,
        String plan,
        @Nullable Home home) {
    /** The experiment, task or project under which an agent reads the repository for it. */
    public record Home(Entity scope, UUID projectId) {}

    /** The page that has the record's comments alone. */
    public static String commentsHref(Entity entity) {
        return "/comments/" + entity.kind().code() + "/" + entity.id();
    }

    public Topic at(Home other) {
        return new Topic(entity, title, href, text, plan, other);
    }

    public String wholeText() {
        return text + "\n\n" + plan;
    }
}
