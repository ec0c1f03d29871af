package dev.sagan.literature;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.literature.outside.Descriptions;
import dev.sagan.literature.outside.FetchFailure;
import dev.sagan.literature.outside.Patience;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.references.Bibtex;
import dev.sagan.references.Identifier;
import dev.sagan.references.Reference;
import dev.sagan.references.WebAddress;
import dev.sagan.references.WebPage;
import dev.sagan.references.Words;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.Timeline;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The ways in which the owner adds papers: by an id or an address, and from a BibTeX file. */
@Service
public class Intake {
    /** {@code known} counts the entries that the library had already. */
    public record Imported(int added, int known, List<Bibtex.Problem> problems) {
        public String words() {
            return "Added " + Texts.count(added, "paper") + "."
                    + (known == 0 ? "" : " The library already had " + known + ".")
                    + (problems.isEmpty() ? "" : " " + problems.size() + " could not be read.");
        }
    }

    private final Transactions transactions;
    private final Library library;
    private final Accessions accessions;
    private final LibrarySettings settings;
    private final Timeline timeline;

    Intake(
            Transactions transactions,
            Library library,
            Accessions accessions,
            LibrarySettings settings,
            Timeline timeline) {
        this.transactions = transactions;
        this.library = library;
        this.accessions = accessions;
        this.settings = settings;
        this.timeline = timeline;
    }

    public static Identifier identifier(String typed) {
        return Identifier.parse(typed)
                .orElseThrow(() -> Refusal.invalid("\"" + Texts.cut(Words.line(typed), 80)
                        + "\" is no arXiv id, DOI or web address. "
                        + "Write it as 1706.03762, 10.1038/nature14539 or https://example.org/post."));
    }

    /** Slow, so not for a transaction. With a title, or if the library knows the paper, nothing is fetched. */
    public Accessions.Added add(String typed, @Nullable String title, Actor actor) {
        Identifier id = identifier(typed);
        Reference given = Reference.titled(requireNonNullElse(title, ""))
                .type(id instanceof WebAddress address ? WebPage.typeAt(address) : Reference.Type.PAPER)
                .knownAs(id)
                .build()
                .orElseThrow();
        boolean known = library.knownAs(id.key())
                .filter(item -> !item.reference().authors().isEmpty())
                .isPresent();
        if (known || !given.isBare()) {
            return accessions.add(given, actor);
        }
        Reference found = lookUp(id);
        return transactions.call(() -> {
            // An address that redirects is one more name for the page, and may be all that the library knew it by.
            Optional<LitItem> held = library.knownAs(id.key());
            held.ifPresent(item -> accessions.remember(item.id(), found));
            Accessions.Added added = accessions.add(found, actor);
            accessions.remember(added.item().id(), given);
            return added;
        });
    }

    private Reference lookUp(Identifier id) {
        try {
            return new Descriptions(settings.client(Patience.INTERACTIVE))
                    .of(id)
                    .orElseThrow(() -> new Refusal(
                            Refusal.Kind.NOT_FOUND,
                            "paper_not_found",
                            "There is nothing at " + id.label()
                                    + ". Check it, or give a title to add it all the same."));
        } catch (FetchFailure failure) {
            throw new Refusal(
                    failure.isPassing() ? Refusal.Kind.UNAVAILABLE : Refusal.Kind.INVALID,
                    "lookup_failed",
                    "It could not be looked up. " + failure.getMessage()
                            + "\nWith a title, it is added without a look-up.");
        }
    }

    /** The entries that can be read are added, and the rest are reported. Importing a file again adds nothing twice. */
    public Imported importBibtex(String file, Actor actor) {
        Bibtex.Contents contents = Bibtex.read(file);
        if (contents.references().isEmpty()) {
            throw Refusal.invalid(
                    contents.problems().isEmpty()
                            ? "It holds no BibTeX entry, such as @article{key, title = {…}}. In Zotero, export in the format BibTeX."
                            : contents.problems().stream()
                                    .limit(10)
                                    .map(Bibtex.Problem::words)
                                    .collect(joining("\n")));
        }
        return transactions.call(() -> {
            List<LitItem> added = contents.references().stream()
                    .map(accessions::keep)
                    .filter(Accessions.Added::isNew)
                    .map(Accessions.Added::item)
                    .toList();
            Imported imported =
                    new Imported(added.size(), contents.references().size() - added.size(), contents.problems());
            if (!added.isEmpty()) {
                timeline.explain(
                        EntityKind.LIT_ITEM, added.getFirst().id(), actor, "Imported BibTeX", imported.words());
            }
            return imported;
        });
    }
}
