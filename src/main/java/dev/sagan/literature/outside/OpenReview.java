package dev.sagan.literature.outside;

import dev.sagan.literature.Catalog;
import dev.sagan.references.Reference;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The public papers of OpenReview's second API: a venue's, the last changed first, or those that match some words. */
public record OpenReview(PoliteClient client) implements Finder {
    private static final String SITE = "https://openreview.net";
    private static final String JSON = "application/json";

    /** The day makes no difference, as a venue shows papers months after they were sent in. */
    @Override
    public void find(String query, @Nullable LocalDate since, Haul haul) throws FetchFailure {
        boolean venue = query.matches("\\S+/\\S+|TMLR");
        int size = haul.pageSize();
        for (int offset = 0; haul.wants(offset); offset += size) {
            Fetched answer = venue
                    ? client.get(
                            Catalog.OPENREVIEW,
                            JSON,
                            "/notes",
                            "content.venueid",
                            query,
                            "sort",
                            "tmdate:desc",
                            "offset",
                            offset,
                            "limit",
                            size)
                    : client.get(
                            Catalog.OPENREVIEW,
                            JSON,
                            "/notes/search",
                            "term",
                            query,
                            "content",
                            "all",
                            "group",
                            "all",
                            "source",
                            "forum",
                            "offset",
                            offset,
                            "limit",
                            size);
            if (answer.status() == 403) {
                throw FetchFailure.lasting("OpenReview is unavailable: it asks for a sign-in or a browser's challenge "
                        + "(HTTP 403), which Sagan does not answer.");
            }
            JsonNode notes = answer.json().path("notes");
            if (!notes.isArray()) {
                throw answer.unexpected();
            }
            if (venue && offset == 0 && notes.isEmpty()) {
                throw FetchFailure.lasting("OpenReview shows no paper of this venue. Check its id. "
                        + "A venue that has published nothing yet, or that is on the older API, looks the same.");
            }
            notes.forEach(note -> paper(note).ifPresent(haul::add));
            if (notes.size() < size) {
                return;
            }
        }
    }

    private static Optional<Reference> paper(JsonNode note) {
        JsonNode content = note.path("content");
        String title = content.at("/title/value").asString("");
        if (title.isBlank() || note.hasNonNull("replyto")) {
            return Optional.empty();
        }
        long millis = note.path("pdate").asLong(note.path("cdate").asLong(0));
        String id = note.path("id").asString("");
        return Reference.titled(title)
                .authors(texts(content.at("/authors/value")))
                .abstractText(content.at("/abstract/value").asString(""))
                .venue(content.at("/venue/value").asString(""))
                .tags(texts(content.at("/keywords/value")))
                .releasedOn(millis == 0 ? null : LocalDate.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC))
                .knownAs(SITE + "/forum?id=" + id)
                .pdfUrl(content.has("pdf") ? SITE + "/pdf?id=" + id : null)
                .build();
    }

    private static List<String> texts(JsonNode list) {
        return list.valueStream()
                .map(item -> item.path("fullname").asString(item.asString("")))
                .toList();
    }
}
