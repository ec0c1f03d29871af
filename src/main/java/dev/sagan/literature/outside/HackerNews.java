package dev.sagan.literature.outside;

import dev.sagan.literature.Catalog;
import dev.sagan.platform.Texts;
import dev.sagan.references.Reference;
import dev.sagan.references.WebAddress;
import dev.sagan.references.WebPage;
import dev.sagan.references.Words;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Stories on Hacker News, through Algolia's search, which gives a thousand at most. */
public record HackerNews(PoliteClient client) implements Finder {
    @Override
    public void find(String query, @Nullable LocalDate since, Haul haul) throws FetchFailure {
        long after = since == null ? 0 : since.atStartOfDay(ZoneOffset.UTC).toEpochSecond();
        int pages = 1;
        for (int page = 0; page < pages && haul.wants(page * haul.pageSize()); page++) {
            Fetched answer = client.get(
                    Catalog.HACKER_NEWS,
                    "application/json",
                    "/api/v1/search_by_date",
                    "query",
                    query,
                    "tags",
                    "story",
                    "numericFilters",
                    "created_at_i>" + after,
                    "page",
                    page,
                    "hitsPerPage",
                    haul.pageSize());
            JsonNode reply = answer.json();
            if (reply.path("hits").isEmpty() && reply.has("message")) {
                throw FetchFailure.lasting("Hacker News's search gave no more: "
                        + Texts.cut(Words.line(reply.path("message").asString("")), 200) + " Narrow the query.");
            }
            if (!reply.path("hits").isArray()) {
                throw answer.unexpected();
            }
            reply.path("hits").forEach(hit -> story(hit).ifPresent(haul::add));
            pages = reply.path("nbPages").asInt(0);
        }
    }

    private static Optional<Reference> story(JsonNode hit) {
        return WebAddress.parse(hit.path("url").asString(""))
                .or(() -> WebAddress.parse("https://news.ycombinator.com/item?id="
                        + hit.path("objectID").asString("")))
                .flatMap(address -> Reference.titled(hit.path("title").asString(""))
                        .type(WebPage.typeAt(address))
                        .knownAs(address.url())
                        .abstractText(Words.ofHtml(hit.path("story_text").asString("")))
                        .releasedOn(Words.day(hit.path("created_at").asString("")))
                        .build());
    }
}
