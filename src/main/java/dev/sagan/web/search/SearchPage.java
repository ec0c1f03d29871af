package dev.sagan.web.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.projects.Project;
import dev.sagan.search.Filter;
import dev.sagan.search.Found;
import dev.sagan.search.Hits;
import dev.sagan.search.RecordKind;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A guest's page has no kinds or projects to choose from. {@code number} counts pages from 1. */
public record SearchPage(Form form, int number, Hits found, List<RecordKind> kinds, List<Project> projects) {
    static final String PATH = "/search";

    /** What the address says. */
    public record Form(String q, String kind, String project, String outcome, String after) {
        public Form(
                @Nullable String q,
                @Nullable String kind,
                @Nullable String project,
                @Nullable String outcome,
                @Nullable String after) {
            this.q = requireNonNullElse(q, "");
            this.kind = requireNonNullElse(kind, "");
            this.project = requireNonNullElse(project, "");
            this.outcome = requireNonNullElse(outcome, "");
            this.after = requireNonNullElse(after, "");
        }

        static Form of(String query) {
            return new Form(query, null, null, null, null);
        }

        Filter filter() {
            return Filter.NONE
                    .with(Filter.Key.KIND, kind)
                    .with(Filter.Key.PROJECT, project)
                    .with(Filter.Key.OUTCOME, outcome)
                    .with(Filter.Key.AFTER, after);
        }

        public boolean isEmpty() {
            return (q + kind + project + outcome + after).isBlank();
        }

        public String href(int page) {
            return Stream.of(
                            Map.entry("q", q),
                            Map.entry("kind", kind),
                            Map.entry("project", project),
                            Map.entry("outcome", outcome),
                            Map.entry("after", after),
                            Map.entry("page", page > 1 ? "" + page : ""))
                    .filter(parameter -> !parameter.getValue().isEmpty())
                    .map(parameter -> parameter.getKey() + "=" + URLEncoder.encode(parameter.getValue(), UTF_8))
                    .collect(joining("&", PATH + "?", ""));
        }
    }

    /** Empty unless there are several to tell apart. */
    public String projectOf(Found found) {
        return projects.stream()
                .filter(project -> projects.size() > 1
                        && project.id().equals(found.projectId())
                        && !project.id().equals(found.id()))
                .map(Project::title)
                .findFirst()
                .orElse("");
    }
}
