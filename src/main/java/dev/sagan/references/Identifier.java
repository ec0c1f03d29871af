package dev.sagan.references;

import java.util.Optional;

/** What a paper is known by. Two that have the same key name the same paper. */
public sealed interface Identifier permits ArxivId, Doi, WebAddress {
    String key();

    String url();

    /** As people write it. */
    String label();

    /** An address at arXiv or of a DOI, and arXiv's own DOIs, give the id that they stand for. */
    static Optional<Identifier> parse(String typed) {
        String text = Words.line(typed).replaceAll("^[<\"“]|[>\"”]$", "");
        return ArxivId.parse(text)
                .map(Identifier.class::cast)
                .or(() -> Doi.parse(text))
                .or(() -> WebAddress.parse(
                        text.matches("(?i)([a-z0-9-]+\\.){1,20}[a-z]{2,}(/.*)?") ? "https://" + text : text));
    }
}
