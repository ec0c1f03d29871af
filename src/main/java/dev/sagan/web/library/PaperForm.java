package dev.sagan.web.library;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.literature.Description;
import dev.sagan.literature.LitItem;
import dev.sagan.references.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Authors are one to a line, and tags are parted by commas. */
public record PaperForm(
        Reference.Type type,
        String title,
        String authors,
        String abstractText,
        String venue,
        String url,
        String pdfUrl,
        String arxivId,
        String doi,
        String released,
        String tags,
        String notes) {

    static PaperForm of(LitItem item) {
        Description paper = Description.of(item.reference());
        return new PaperForm(
                paper.type(),
                paper.title(),
                String.join("\n", paper.authors()),
                text(paper.abstractText()),
                text(paper.venue()),
                text(paper.url()),
                text(paper.pdfUrl()),
                text(paper.arxivId()),
                text(paper.doi()),
                text(paper.released()),
                String.join(", ", paper.tags()),
                text(item.notesMd()));
    }

    Reference reference() {
        return new Description(
                        type,
                        title,
                        authors.lines().toList(),
                        abstractText,
                        venue,
                        url,
                        pdfUrl,
                        arxivId,
                        doi,
                        released,
                        List.of(tags.split(",")))
                .reference();
    }

    private static String text(@Nullable String given) {
        return requireNonNullElse(given, "");
    }
}
