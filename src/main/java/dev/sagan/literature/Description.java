package dev.sagan.literature;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.references.ArxivId;
import dev.sagan.references.Doi;
import dev.sagan.references.Reference;
import dev.sagan.references.WebAddress;
import dev.sagan.references.Words;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A paper as a person or a script describes it. Unlike a source's word, what is amiss in it is refused. */
public record Description(
        Reference.Type type,
        String title,
        List<String> authors,
        @Nullable String abstractText,
        @Nullable String venue,
        @Nullable String url,
        @Nullable String pdfUrl,
        @Nullable String arxivId,
        @Nullable String doi,
        @Nullable String released,
        List<String> tags) {

    public static Description of(Reference paper) {
        return new Description(
                paper.type(),
                paper.title(),
                paper.authors(),
                paper.abstractText(),
                paper.venue(),
                paper.url() == null ? null : paper.url().url(),
                paper.pdfUrl() == null ? null : paper.pdfUrl().url(),
                paper.arxivId() == null ? null : paper.arxivId().value(),
                paper.doi() == null ? null : paper.doi().value(),
                Objects.toString(paper.releasedOn(), Objects.toString(paper.year(), null)),
                paper.tags());
    }

    public Reference reference() {
        if (Words.line(title).isEmpty() || title.length() > Reference.LONGEST_TITLE) {
            throw Refusal.invalid("A paper needs a title, of at most " + Reference.LONGEST_TITLE + " characters.");
        }
        if (abstractText != null && abstractText.length() > Reference.LONGEST_ABSTRACT) {
            throw Refusal.invalid("An abstract has at most " + Reference.LONGEST_ABSTRACT
                    + " characters. Put the rest in the notes.");
        }
        Reference.Builder paper = Reference.titled(title)
                .type(type)
                .authors(authors)
                .abstractText(abstractText)
                .venue(venue)
                .tags(tags);
        read(arxivId, ArxivId::parse, "an arXiv id", "1706.03762").ifPresent(paper::knownAs);
        read(doi, Doi::parse, "a DOI", "10.1038/nature14539").ifPresent(id -> paper.knownAs(id.value()));
        read(url, WebAddress::parse, "a web address", "https://example.org/post")
                .ifPresent(address -> paper.knownAs(address).knownAs(address.url()));
        read(pdfUrl, WebAddress::parse, "a web address", "https://example.org/paper.pdf")
                .ifPresent(address -> paper.pdfUrl(address.url()));
        if (released != null && released.strip().matches("[12]\\d{3}")) {
            paper.year(Integer.valueOf(released.strip()));
        } else {
            read(released, text -> Optional.ofNullable(Words.day(text)), "a day or a year", "2017-06-12 or 2017")
                    .ifPresent(paper::releasedOn);
        }
        return paper.build().orElseThrow();
    }

    private static <T> Optional<T> read(
            @Nullable String typed, Function<String, Optional<T>> parser, String what, String example) {
        return Optional.ofNullable(Texts.blankToNull(typed))
                .map(text -> parser.apply(text)
                        .orElseThrow(() -> Refusal.invalid(
                                "\"" + Texts.cut(text, 80) + "\" is not " + what + ". Write it as " + example + ".")));
    }
}
