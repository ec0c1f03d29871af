package dev.sagan.literature.outside;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;

import dev.sagan.literature.Catalog;
import dev.sagan.platform.Texts;
import dev.sagan.references.ArxivId;
import dev.sagan.references.Feed;
import dev.sagan.references.Reference;
import dev.sagan.references.Unreadable;
import dev.sagan.references.Words;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** arXiv's API. It has bad moments in which a page is empty though there is more, so an empty page is asked for again. */
public record Arxiv(PoliteClient client) implements Finder {
    private static final Pattern CATEGORY =
            Pattern.compile("(?i)(cs|stat|math|econ|eess|q-bio|q-fin|nlin|physics|astro-ph|cond-mat)\\.[a-z*-]+"
                    + "|(hep|nucl)-(ex|lat|ph|th)|gr-qc|math-ph|quant-ph");
    private static final Pattern OWN_SYNTAX = Pattern.compile("\\b(ti|au|abs|co|jr|cat|rn|all):");
    private static final Pattern TERM = Pattern.compile("\"[^\"]+\"|[^\\s,+\"():]+");
    private static final String MALFORMED_ID = "incorrect id format for ";
    private static final int TRIES_OF_AN_EMPTY_PAGE = 3;

    @Override
    public void find(String query, @Nullable LocalDate since, Haul haul) throws FetchFailure {
        int total = 0;
        int start = 0;
        do {
            Feed page = page(
                    searchQuery(query), since == null ? "relevance" : "submittedDate", start, haul.pageSize(), total);
            total = Math.max(total, requireNonNullElse(page.totalResults(), 0));
            for (Reference paper : papers(page)) {
                if (since != null
                        && paper.releasedOn() != null
                        && paper.releasedOn().isBefore(since)) {
                    return;
                }
                haul.add(paper);
            }
            start += page.entries().size();
        } while (start < total && haul.wants(start));
    }

    /** Those of them that arXiv has. */
    public Map<ArxivId, Reference> lookUp(Collection<ArxivId> ids) throws FetchFailure {
        Map<ArxivId, Reference> found = new HashMap<>();
        List<ArxivId> missing = new ArrayList<>(ids);
        int answers = 0;
        while (answers < 2 && !missing.isEmpty()) {
            String list = missing.stream().map(ArxivId::value).collect(joining(","));
            try {
                papers(ask("id_list", list, "max_results", ids.size()))
                        .forEach(paper -> found.put(paper.arxivId(), paper));
                missing.removeAll(found.keySet());
                answers++;
            } catch (FetchFailure failure) {
                // One id that arXiv could never have given out makes it refuse them all.
                if (!missing.removeIf(id -> failure.getMessage().endsWith(MALFORMED_ID + id.value()))) {
                    throw failure;
                }
            }
        }
        return found;
    }

    public List<Reference> titled(String title) throws FetchFailure {
        return papers(page("ti:\"" + Words.folded(title) + "\"", "relevance", 0, 5, 0));
    }

    /** Categories are alternatives, and every other word or phrase is required. */
    static String searchQuery(String typed) {
        if (OWN_SYNTAX.matcher(typed).find()) {
            return typed;
        }
        Map<Boolean, List<String>> terms = TERM.matcher(typed)
                .results()
                .map(MatchResult::group)
                .collect(partitioningBy(term -> CATEGORY.matcher(term).matches()));
        String categories = requireNonNull(terms.get(true)).stream()
                .map(term -> "cat:" + term)
                .collect(joining(" OR "));
        return Stream.concat(
                        categories.isEmpty() ? Stream.empty() : Stream.of("(" + categories + ")"),
                        requireNonNull(terms.get(false)).stream().map(term -> "all:" + term))
                .collect(joining(" AND "));
    }

    private Feed page(String query, String order, int start, int size, int knownTotal) throws FetchFailure {
        for (int tried = 1; ; tried++) {
            Feed page = ask(
                    "search_query",
                    query,
                    "sortBy",
                    order,
                    "sortOrder",
                    "descending",
                    "start",
                    start,
                    "max_results",
                    size);
            boolean promised = start < Math.max(knownTotal, requireNonNullElse(page.totalResults(), 0));
            if (!page.entries().isEmpty() || (!promised && tried > 1)) {
                return page;
            }
            if (tried == TRIES_OF_AN_EMPTY_PAGE) {
                throw FetchFailure.passing("arXiv says that it has more papers, but sent an empty page " + tried
                        + " times. Try again later.");
            }
        }
    }

    private Feed ask(Object... parameters) throws FetchFailure {
        Fetched answer = client.get(Catalog.ARXIV, "application/atom+xml", "/api/query", parameters);
        Feed feed;
        try {
            feed = Feed.read(answer.body(), answer.contentType(), answer.address());
        } catch (Unreadable e) {
            throw answer.requireOk().unexpected();
        }
        for (Feed.Entry entry : feed.entries()) {
            if (entry.id().contains("/api/errors") && entry.reference() != null) {
                throw FetchFailure.lasting("arXiv refused the query: "
                        + Texts.cut(requireNonNullElse(entry.reference().abstractText(), ""), 200));
            }
        }
        answer.requireOk();
        return feed;
    }

    /** For an id that it lacks, arXiv may send an entry with nothing in it. */
    private static List<Reference> papers(Feed feed) {
        return feed.entries().stream()
                .flatMap(entry -> Stream.ofNullable(entry.reference()))
                .filter(paper -> paper.arxivId() != null && !paper.isBare())
                .toList();
    }
}
