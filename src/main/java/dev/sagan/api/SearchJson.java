package dev.sagan.api;

import dev.sagan.search.Alike;
import dev.sagan.search.Filter;
import dev.sagan.search.Found;
import dev.sagan.search.Hit;
import dev.sagan.search.Hits;
import dev.sagan.search.Marked;
import dev.sagan.search.Outcome;
import jakarta.validation.constraints.NotBlank;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the search routes take and send. */
public final class SearchJson {
    private SearchJson() {}

    /** Each filter takes several values with commas between, and may also be written in {@code q}, as in {@code kind:task}. */
    record SearchRequest(
            @Nullable String q,
            @Nullable String kind,
            @Nullable String project,
            @Nullable String status,
            @Nullable String tag,
            @Nullable String outcome,
            @Nullable String after,
            @Nullable String before) {
        Filter filter() {
            return Filter.NONE
                    .with(Filter.Key.KIND, kind)
                    .with(Filter.Key.PROJECT, project)
                    .with(Filter.Key.STATUS, status)
                    .with(Filter.Key.TAG, tag)
                    .with(Filter.Key.OUTCOME, outcome)
                    .with(Filter.Key.AFTER, after)
                    .with(Filter.Key.BEFORE, before);
        }
    }

    public record SearchHits(
            List<SearchHit> hits, @Nullable Integer nextOffset, Map<String, String> corrections, boolean indexing) {
        static SearchHits of(Hits found, int offset) {
            return new SearchHits(
                    found.hits().stream().map(SearchHit::of).toList(),
                    found.more() ? offset + found.hits().size() : null,
                    found.corrections(),
                    found.indexing());
        }
    }

    /** {@code meta} is its kind and status, for people. */
    public record SearchHit(
            String kind,
            UUID id,
            String title,
            String meta,
            String marker,
            String href,
            @Nullable UUID projectId,
            @Nullable String status,
            @Nullable Outcome outcome,
            Instant updatedAt,
            SearchSnippet snippet) {
        static SearchHit of(Hit hit) {
            Found found = hit.found();
            return new SearchHit(
                    found.kind().code(),
                    found.id(),
                    found.title(),
                    found.kind().label() + (found.standing().isEmpty() ? "" : " · " + found.standing()),
                    found.marker(),
                    hit.href(),
                    found.projectId(),
                    found.status(),
                    found.outcome(),
                    found.updatedAt(),
                    new SearchSnippet(
                            hit.snippet().label(),
                            hit.snippet().text().text(),
                            hit.snippet().text().pieces()));
        }
    }

    /** Plain text, whole and in pieces. {@code from} names the part of the record, such as "Plan". */
    public record SearchSnippet(String from, String text, List<Marked.Piece> pieces) {}

    record IdeaText(@NotBlank String title, @Nullable String body) {}

    public record SimilarExperiments(List<SimilarExperiment> similar) {}

    /** {@code finding} is its result's title. */
    public record SimilarExperiment(
            UUID id,
            int number,
            String title,
            @Nullable String status,
            @Nullable Outcome outcome,
            @Nullable String finding,
            double score,
            List<String> sharedWords) {
        static List<SimilarExperiment> of(List<Alike> all) {
            return all.stream()
                    .map(alike -> new SimilarExperiment(
                            alike.found().id(),
                            alike.found().number(),
                            alike.found().title(),
                            alike.found().status(),
                            alike.found().outcome(),
                            alike.found().finding(),
                            Math.round(alike.score() * 100) / 100.0,
                            alike.sharedWords()))
                    .toList();
        }
    }

    public record FiledExperiment(ExperimentJson.ExperimentView experiment, List<SimilarExperiment> similar) {}
}
