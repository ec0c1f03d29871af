package dev.sagan.mcp;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.sagan.narratives.Narrative;
import dev.sagan.narratives.Narratives;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The tools for a project's narratives. Publishing stays with the owner. */
@Component
class NarrativeTools implements Tool.Source {
    private static final String SLUG = "A slug from list_projects.";

    record OfProject(
            @JsonPropertyDescription(SLUG) @NotBlank String project) {}

    record NewDraft(
            @JsonPropertyDescription(SLUG) @NotBlank String project,

            @JsonPropertyDescription("One line.") @NotBlank @Size(max = Narrative.LONGEST_TITLE)
            String title,

            @JsonPropertyDescription("Markdown. Name the experiment behind each number, as #12.")
            @NotBlank
            @Size(max = Narrative.LONGEST_BODY)
            String body) {}

    record NarrativeText(String title, Narrative.Status status, String body, String url) {}

    record ProjectStory(String title, @Nullable String summary, List<NarrativeText> narratives) {}

    record Drafted(String url) {}

    private final Projects projects;
    private final Narratives narratives;

    NarrativeTools(Projects projects, Narratives narratives) {
        this.projects = projects;
        this.narratives = narratives;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                new Tool<>(
                        "read_narratives",
                        Tool.Effect.READS,
                        OfProject.class,
                        this::read,
                        "Read a project's summary, its published narrative and its drafts. No number in them is verified."),
                new Tool<>(
                        "draft_narrative",
                        Tool.Effect.ADDS,
                        NewDraft.class,
                        this::draft,
                        "Add a draft narrative to a project. Only the owner can publish it."));
    }

    private ProjectStory read(Call call, OfProject asked) {
        Project project = projects.bySlug(asked.project());
        return new ProjectStory(
                project.title(),
                project.summaryMd(),
                narratives.ofProject(project.id()).stream()
                        .filter(narrative -> narrative.status() != Narrative.Status.ARCHIVED)
                        .map(narrative -> new NarrativeText(
                                narrative.text().title(),
                                narrative.status(),
                                narrative.text().bodyMd(),
                                call.link(narrative.href())))
                        .toList());
    }

    private Drafted draft(Call call, NewDraft draft) {
        var text = new Narrative.Text(draft.title(), draft.body());
        return new Drafted(call.link(narratives
                .draft(projects.bySlug(draft.project()).id(), text, null, call.actor())
                .href()));
    }
}
