package dev.sagan.narratives;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.Material;
import dev.sagan.platform.Texts;
import dev.sagan.references.Reference;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The papers that a review is written from. It is stored while the agent works.
 *
 * @param failures a sentence for each source that could not be searched
 */
record ReadingList(List<Paper> papers, List<String> failures) {
    private static final int LONGEST_ABSTRACT = 1500;
    private static final int LONGEST_EXCERPT = 320;

    record Paper(String title, String byline, @Nullable String address, String summary, boolean inLibrary) {
        static Paper of(Reference reference, boolean inLibrary) {
            return new Paper(
                    reference.title(),
                    reference.byline(),
                    reference.link().orElse(null),
                    Texts.cut(requireNonNullElse(reference.abstractText(), ""), LONGEST_ABSTRACT),
                    inLibrary);
        }

        Material material() {
            return new Material(
                    inLibrary ? "A paper of the researcher's library" : "A paper that a search found",
                    String.join("\n", title, byline, requireNonNullElse(address, "No address"), summary));
        }

        private String line() {
            String name = Texts.inMarkdown(title);
            return "- " + (address == null ? name : "[" + name + "](<" + address + ">)")
                    + (byline.isEmpty() ? "" : " (" + Texts.inMarkdown(byline) + ")")
                    + (summary.isEmpty() ? "" : ". " + Texts.inMarkdown(Texts.cut(summary, LONGEST_EXCERPT)));
        }
    }

    /** The review that needs no model. */
    String asReview() {
        return lead() + part("In your library", true) + part("From the sources that you turned on", false) + caveats();
    }

    private String lead() {
        if (!papers.isEmpty()) {
            return "These papers share the most words with the project's title and summary. Nobody has read them for this list,"
                    + " which quotes the start of each abstract.";
        }
        return failures.isEmpty()
                ? "No paper was found that shares words with the project's title and summary. Say more in the summary, add papers to the"
                        + " library or turn on a source, and ask again."
                : "The search failed, so the lack of papers here says nothing of the literature. Ask again later.";
    }

    /** "3 papers", and whether some may be missing. */
    String count() {
        return Texts.count(papers.size(), "paper")
                + (failures.isEmpty() ? "" : " (" + Texts.count(failures.size(), "source") + " could not be searched)");
    }

    /** Empty, or a last part for any review. */
    String caveats() {
        return failures.isEmpty()
                ? ""
                : failures.stream()
                        .map(failure -> "- " + Texts.inMarkdown(failure))
                        .collect(Collectors.joining("\n", "\n\n## Not searched\n\n", ""));
    }

    private String part(String heading, boolean inLibrary) {
        String lines = papers.stream()
                .filter(paper -> paper.inLibrary() == inLibrary)
                .map(Paper::line)
                .collect(Collectors.joining("\n"));
        return lines.isEmpty() ? "" : "\n\n## " + heading + "\n\n" + lines;
    }
}
