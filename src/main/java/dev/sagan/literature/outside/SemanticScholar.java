package dev.sagan.literature.outside;

import dev.sagan.literature.Catalog;
import dev.sagan.references.Reference;
import dev.sagan.references.Words;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Semantic Scholar's Graph API. */
public record SemanticScholar(PoliteClient client) implements Finder {
    private static final String JSON = "application/json";
    private static final String FIELDS =
            "title,abstract,authors,year,publicationDate,venue,url,externalIds,openAccessPdf";
    private static final int MOST_RESULTS = 999;

    @Override
    public void find(String query, @Nullable LocalDate since, Haul haul) throws FetchFailure {
        for (int offset = 0; offset < MOST_RESULTS && haul.wants(offset); ) {
            // A word with a hyphen matches nothing.
            List<Object> parameters = new ArrayList<>(List.of(
                    "query",
                    query.replace('-', ' '),
                    "fields",
                    FIELDS,
                    "offset",
                    offset,
                    "limit",
                    Math.min(haul.pageSize(), MOST_RESULTS - offset)));
            if (since != null) {
                parameters.addAll(List.of("publicationDateOrYear", since + ":"));
            }
            Fetched answer = client.get(Catalog.SEMANTIC_SCHOLAR, JSON, "/graph/v1/paper/search", parameters.toArray());
            JsonNode page = answer.json();
            // With no results there may be no "data", but there is a total.
            if (!page.path("total").isNumber()
                    || (page.path("data").isEmpty()
                            && offset == 0
                            && page.path("total").asInt(0) > 0)) {
                throw answer.unexpected();
            }
            papers(page).forEach(haul::add);
            int next = page.path("next").asInt(0);
            if (next <= offset) {
                return;
            }
            offset = next;
        }
    }

    /** Its nearest match, which may be another paper. */
    public List<Reference> titled(String title) throws FetchFailure {
        Fetched answer = client.get(
                Catalog.SEMANTIC_SCHOLAR,
                JSON,
                "/graph/v1/paper/search/match",
                "query",
                title.replace('-', ' '),
                "fields",
                FIELDS);
        return answer.status() == 404 ? List.of() : papers(answer.json());
    }

    private static List<Reference> papers(JsonNode page) {
        return page.path("data")
                .valueStream()
                .flatMap(paper -> paper(paper).stream())
                .toList();
    }

    private static Optional<Reference> paper(JsonNode paper) {
        JsonNode ids = paper.path("externalIds");
        String venue = paper.path("venue").asString("");
        return Reference.titled(paper.path("title").asString(""))
                .authors(paper.path("authors")
                        .valueStream()
                        .map(author -> author.path("name").asString(""))
                        .toList())
                .abstractText(paper.path("abstract").asString(""))
                .venue(venue.equalsIgnoreCase("arXiv.org") ? null : venue)
                .year(paper.path("year").asInt(0))
                .releasedOn(Words.day(paper.path("publicationDate").asString("")))
                .knownAs(ids.path("ArXiv").asString(""))
                .knownAs(ids.path("DOI").asString(""))
                .knownAs(paper.path("url").asString(""))
                .pdfUrl(paper.path("openAccessPdf").path("url").asString(""))
                .build();
    }
}
