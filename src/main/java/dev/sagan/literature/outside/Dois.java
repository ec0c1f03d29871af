package dev.sagan.literature.outside;

import static java.util.stream.Collectors.joining;

import dev.sagan.literature.Catalog;
import dev.sagan.references.Doi;
import dev.sagan.references.Reference;
import dev.sagan.references.WebPage;
import dev.sagan.references.Words;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Asks doi.org for a DOI's record, which it has the registrar send as CSL JSON. */
public record Dois(PoliteClient client) {
    /** Empty if no such DOI is registered. */
    public Optional<Reference> lookUp(Doi doi) throws FetchFailure {
        Fetched answer = client.get(Catalog.DOI, "application/vnd.citationstyles.csl+json", "/" + doi.path());
        boolean redirected = !answer.address().url().endsWith("/" + doi.path())
                || !answer.address()
                        .url()
                        .startsWith(client.addresses().getOrDefault(Catalog.DOI, Catalog.DOI.usualAddress()));
        if (answer.status() == 404 && !redirected) {
            return Optional.empty();
        }
        if (answer.status() == 200 && answer.contentType().contains("json")) {
            return record(answer.json()).knownAs(doi).build();
        }
        if (!redirected && answer.status() != 204) {
            throw answer.requireOk().unexpected();
        }
        // It is registered, with one that keeps no records, and so leads to the publisher's page.
        boolean described = answer.status() == 200 && answer.contentType().contains("html");
        Reference.Builder page = described
                ? new WebPage(answer.body(), answer.charset(), answer.address()).reference()
                : Reference.titled("");
        return page.knownAs(doi).build();
    }

    private static Reference.Builder record(JsonNode work) {
        JsonNode date = work.at("/issued/date-parts/0");
        String subtitle = text(work.path("subtitle"));
        return Reference.titled(text(work.path("title")) + (subtitle.isEmpty() ? "" : ": " + subtitle))
                .authors(work.path("author").valueStream().map(Dois::name).toList())
                .abstractText(text(work.path("abstract")).replaceFirst("^Abstract ?(?=\\p{Lu})", ""))
                .venue(text(work.path("container-title")))
                .year(date.path(0).asInt(0))
                .releasedOn(Words.day(date.path(0).asInt(0) + "-" + date.path(1).asInt(0) + "-"
                        + date.path(2).asInt(0)));
    }

    private static String name(JsonNode author) {
        return Stream.of("given", "non-dropping-particle", "family", "literal", "name")
                .map(part -> author.path(part).asString(""))
                .collect(joining(" "));
    }

    /** Crossref has lists where others have texts, and markup in them. */
    private static String text(JsonNode field) {
        return Words.ofHtml(
                (field.isArray() ? field.path(0) : field).asString("").replace("</jats:", " </jats:"));
    }
}
