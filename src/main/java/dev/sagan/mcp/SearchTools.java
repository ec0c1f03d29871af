package dev.sagan.mcp;

import static dev.sagan.mcp.Tool.Effect.READS;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.sagan.platform.Texts;
import dev.sagan.search.Alike;
import dev.sagan.search.EarlierExperiments;
import dev.sagan.search.Filter;
import dev.sagan.search.Hits;
import dev.sagan.search.Outcome;
import dev.sagan.search.Reader;
import dev.sagan.search.Search;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The search, for the owner's agent. */
@Component
class SearchTools implements Tool.Source {
    private static final int USUAL_LIMIT = 10;
    private static final String SYNTAX = """
            A few words, all of which must occur. Also "an exact phrase", -unwanted, and filters: kind:experiment,result \
            project:SLUG status:running tag:NAME outcome:nothing after:2026-01-31 before:2026-03-01.""";

    record Sought(
            @JsonPropertyDescription(SYNTAX) @NotBlank @Size(max = Search.LONGEST_QUERY)
            String query,

            @JsonPropertyDescription("How many, 10 unless given.") @Min(1) @Max(Search.MOST_HITS) @Nullable
            Integer limit,

            @JsonPropertyDescription("How many to skip, for the next page.") @Min(0) @Nullable
            Integer offset) {}

    record Idea(
            @JsonPropertyDescription("The question that it would answer.") @NotBlank
            String title,

            @JsonPropertyDescription("Its details, if there are any.") @Nullable
            String body) {}

    record Row(
            String kind,
            @Nullable String marker,
            String title,
            @Nullable String status,
            @Nullable Outcome outcome,
            @Nullable String snippet,
            String url) {}

    record Rows(
            List<Row> hits,
            @Nullable Integer nextOffset,
            @Nullable Map<String, String> corrections,
            @Nullable Boolean stillIndexing) {}

    record Earlier(
            int number,
            String title,
            @Nullable String status,
            @Nullable Outcome outcome,
            @Nullable String finding) {
        static List<Earlier> of(List<Alike> all) {
            return all.stream()
                    .map(Alike::found)
                    .map(found -> new Earlier(
                            found.number(), found.title(), found.status(), found.outcome(), found.finding()))
                    .toList();
        }
    }

    record Similar(List<Earlier> similar) {}

    private final Search search;
    private final EarlierExperiments earlier;

    SearchTools(Search search, EarlierExperiments earlier) {
        this.search = search;
        this.earlier = earlier;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                new Tool<>("search", READS, Sought.class, this::search, """
                        Search every record: experiments with their plans, results, tasks, beliefs, papers, the journal and comments. \
                        Best first, with a snippet of each. Word forms and typos are allowed for."""),
                new Tool<>(
                        "find_similar",
                        READS,
                        Idea.class,
                        (call, idea) -> new Similar(Earlier.of(earlier.like(idea.title(), idea.body(), null))),
                        """
                        List the earlier experiments that are like an idea, with what each found, those that found nothing included. \
                        Call it before you file or plan one."""));
    }

    private Rows search(Call call, Sought sought) {
        int offset = requireNonNullElse(sought.offset(), 0);
        Hits found = search.find(
                sought.query(), Filter.NONE, Reader.OWNER, requireNonNullElse(sought.limit(), USUAL_LIMIT), offset);
        return new Rows(
                found.hits().stream()
                        .map(hit -> new Row(
                                hit.found().kind().word(),
                                Texts.blankToNull(hit.found().marker()),
                                hit.found().title(),
                                hit.found().status(),
                                hit.found().outcome(),
                                Texts.blankToNull(hit.snippet().line()),
                                call.link(hit.href())))
                        .toList(),
                found.more() ? offset + found.hits().size() : null,
                found.corrections().isEmpty() ? null : found.corrections(),
                found.indexing() ? true : null);
    }
}
