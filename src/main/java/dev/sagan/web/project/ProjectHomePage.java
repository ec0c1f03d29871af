package dev.sagan.web.project;

import dev.sagan.narratives.LiteratureReview;
import dev.sagan.narratives.Narrative;
import dev.sagan.platform.Texts;
import dev.sagan.projects.Project;
import dev.sagan.spend.Source;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.discussion.Discussion;
import dev.sagan.web.page.Formats;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.LinkedPage;
import dev.sagan.web.page.Prose;
import dev.sagan.web.page.State;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code publicPath} is null unless the project has a public page. */
public record ProjectHomePage(
        Project project,
        @Nullable String publicPath,
        List<Narrative> narratives,
        @Nullable LiteratureReview review,
        ProjectWork work,
        Discussion discussion)
        implements LinkedPage {

    @Override
    public Entity subject() {
        return new Entity(EntityKind.PROJECT, project.id());
    }

    /** Of each list. The rest is folded away. */
    public static final int MOST_SHOWN = 8;

    private static final int LONGEST_LEAD = 420;

    public static State state(Project project) {
        Icon icon = switch (project.status()) {
            case ACTIVE -> Icon.DOT;
            case PAUSED -> Icon.PAUSE;
            case COMPLETED -> Icon.OK;
            case ARCHIVED -> Icon.STOP;
        };
        return State.plain(icon, Formats.words(project.status().code()));
    }

    public static String words(Source source) {
        return switch (source) {
            case AGENT -> "Agents";
            case JOB_API -> "Jobs' API calls";
            case MACHINE -> "Machines";
        };
    }

    public static <T> List<T> first(List<T> all) {
        return all.subList(0, Math.min(all.size(), MOST_SHOWN));
    }

    public static <T> List<T> rest(List<T> all) {
        return all.subList(Math.min(all.size(), MOST_SHOWN), all.size());
    }

    public @Nullable Narrative published() {
        return narratives.stream().filter(Narrative::isPublished).findFirst().orElse(null);
    }

    /** How the published narrative begins. */
    public String lead() {
        Narrative published = published();
        return published == null
                ? ""
                : Texts.cut(
                        Prose.plain(published
                                .text()
                                .bodyMd()
                                .replaceAll("(?m)^#{1,6} .*$", "")
                                .strip()
                                .split("\\n\\s*\\n", 2)[0]),
                        LONGEST_LEAD);
    }

    public Entity entity() {
        return new Entity(EntityKind.PROJECT, project.id());
    }

    public boolean isReviewing() {
        return review != null && review.completedAt() == null;
    }
}
