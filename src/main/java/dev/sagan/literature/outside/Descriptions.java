package dev.sagan.literature.outside;

import dev.sagan.references.ArxivId;
import dev.sagan.references.Doi;
import dev.sagan.references.Identifier;
import dev.sagan.references.Reference;
import dev.sagan.references.WebAddress;
import dev.sagan.references.WebPage;
import java.util.List;
import java.util.Optional;

/** Finds out what an id or an address stands for. */
public record Descriptions(PoliteClient client) {
    /** Empty if there is no such paper. A file that describes nothing, such as a PDF, is known by its address alone. */
    public Optional<Reference> of(Identifier identifier) throws FetchFailure {
        return switch (identifier) {
            case ArxivId id ->
                Optional.ofNullable(new Arxiv(client).lookUp(List.of(id)).get(id));
            case Doi doi -> new Dois(client).lookUp(doi);
            case WebAddress address -> page(address);
        };
    }

    private Optional<Reference> page(WebAddress address) throws FetchFailure {
        Fetched answer = client.get(address, "text/html, */*;q=0.5");
        if (answer.status() == 404 || answer.status() == 410) {
            return Optional.empty();
        }
        if (answer.requireOk().contentType().contains("html")) {
            return new WebPage(answer.body(), answer.charset(), answer.address())
                    .reference()
                    .build();
        }
        boolean pdf = answer.contentType().startsWith("application/pdf");
        return Reference.titled("")
                .type(pdf ? Reference.Type.PAPER : Reference.Type.OTHER)
                .knownAs(answer.address().url())
                .pdfUrl(pdf ? answer.address().url() : null)
                .build();
    }
}
