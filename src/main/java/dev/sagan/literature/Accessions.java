package dev.sagan.literature;

import static dev.sagan.platform.schema.Tables.LIT_ITEMS;
import static dev.sagan.platform.schema.Tables.LIT_KEYS;
import static dev.sagan.platform.schema.Tables.LIT_SETTINGS;

import dev.sagan.literature.LitItem.Shelf;
import dev.sagan.platform.Sha256;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.LitItemsRecord;
import dev.sagan.references.Identifier;
import dev.sagan.references.Reference;
import dev.sagan.references.Words;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.Timeline;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Puts papers into the library, each once. */
@Service
public class Accessions {
    /** {@code isNew} is false if the library had it, and has only filled its gaps. */
    public record Added(LitItem item, boolean isNew) {}

    private final DSLContext db;
    private final Transactions transactions;
    private final Changes changes;
    private final Timeline timeline;
    private final Merges merges;

    Accessions(DSLContext db, Transactions transactions, Changes changes, Timeline timeline, Merges merges) {
        this.merges = merges;
        this.db = db;
        this.transactions = transactions;
        this.changes = changes;
        this.timeline = timeline;
    }

    public Added add(Reference reference, Actor actor) {
        return transactions.call(() -> {
            Added added = keep(reference);
            if (added.isNew()) {
                timeline.explain(
                        EntityKind.LIT_ITEM, added.item().id(), actor, "Added to the library", reference.title());
            }
            return added;
        });
    }

    Added keep(Reference reference) {
        return file(reference, Shelf.KEPT, null);
    }

    /** What was kept or dismissed stays so. */
    Added suggest(Reference reference, String source) {
        return file(reference, Shelf.SUGGESTED, source);
    }

    /** One writer at a time, until its transaction ends, so that two cannot both find a paper missing. */
    void lock() {
        db.selectFrom(LIT_SETTINGS).forNoKeyUpdate().execute();
    }

    private Added file(Reference reference, Shelf shelf, @Nullable String source) {
        return transactions.call(() -> {
            lock();
            List<LitItemsRecord> same = sameAs(reference);
            LitItemsRecord row = same.isEmpty()
                    ? ItemRows.write(db.newRecord(LIT_ITEMS), reference)
                            .setId(UUID.randomUUID())
                            .setShelf(shelf.code())
                            .setFoundBy(source)
                    : same.getFirst();
            if (mayBeMerged(same, shelf)) {
                same.stream().skip(1).forEach(other -> merges.absorb(row, other, Actor.SYSTEM));
                fillGaps(row, reference);
                row.store();
                remember(row.getId(), reference);
            }
            if (shelf == Shelf.KEPT) {
                row.setShelf(shelf.code()).setUpdatedAt(Instant.now());
            }
            row.store();
            row.refresh();
            changes.announce(row.getId());
            return new Added(ItemRows.read(row), same.isEmpty());
        });
    }

    /** A merge cannot be undone, so none joins papers whose own ids differ, and a source's word joins no two that the owner keeps. */
    private static boolean mayBeMerged(List<LitItemsRecord> same, Shelf shelf) {
        List<Reference> papers = same.stream().map(ItemRows::reference).toList();
        long kept = same.stream().filter(Accessions::isKept).count();
        return (shelf == Shelf.KEPT || kept <= 1)
                && papers.stream().noneMatch(one -> papers.stream().anyMatch(other -> differ(one, other)));
    }

    private static boolean isKept(LitItemsRecord row) {
        return row.getShelf().equals(Shelf.KEPT.code());
    }

    private static void fillGaps(LitItemsRecord row, Reference reference) {
        Reference held = ItemRows.reference(row);
        // The title under which somebody posted a link gives way to the paper's own.
        boolean hearsay = row.getFoundBy() != null
                && held.authors().isEmpty()
                && !reference.authors().isEmpty();
        ItemRows.write(row, hearsay ? reference.or(held) : held.or(reference));
        if (row.getNotesMd() == null && reference.bibtex() != null) {
            row.setNotesMd(Texts.blankToNull(reference.bibtex().notes()));
        }
    }

    void remember(UUID id, Reference reference) {
        Stream.concat(reference.identifiers().stream().map(Identifier::key), titleKey(reference).stream())
                .forEach(key -> db.insertInto(LIT_KEYS)
                        .values(key, id)
                        .onConflictDoNothing()
                        .execute());
    }

    /** The one to keep comes first: the oldest of those that the owner chose. */
    private List<LitItemsRecord> sameAs(Reference reference) {
        List<String> ids = Stream.<@Nullable Identifier>of(reference.arxivId(), reference.doi())
                .flatMap(Stream::ofNullable)
                .map(Identifier::key)
                .toList();
        List<String> hints = Stream.concat(
                        reference.identifiers().stream().map(Identifier::key), titleKey(reference).stream())
                .toList();
        List<LitItemsRecord> same = new ArrayList<>(knownAs(ids));
        for (LitItemsRecord row : knownAs(hints)) {
            // Chapters share their book's address, and a paper its title with its erratum.
            Reference other = ItemRows.reference(row);
            boolean distinct = differ(reference, other)
                    || same.stream().anyMatch(found -> differ(ItemRows.reference(found), other));
            if (!distinct && same.stream().noneMatch(found -> found.getId().equals(row.getId()))) {
                same.add(row);
            }
        }
        same.sort(
                Comparator.comparing((LitItemsRecord row) -> !isKept(row)).thenComparing(LitItemsRecord::getCreatedAt));
        return same;
    }

    private List<LitItemsRecord> knownAs(List<String> keys) {
        return db.selectFrom(LIT_ITEMS)
                .where(LIT_ITEMS.ID.in(
                        db.select(LIT_KEYS.ITEM_ID).from(LIT_KEYS).where(LIT_KEYS.KEY.in(keys))))
                .orderBy(LIT_ITEMS.CREATED_AT)
                .forUpdate()
                .fetch();
    }

    private static boolean differ(Reference one, Reference other) {
        return (one.arxivId() != null
                        && other.arxivId() != null
                        && !one.arxivId().equals(other.arxivId()))
                || (one.doi() != null && other.doi() != null && !one.doi().equals(other.doi()));
    }

    /** Google Scholar's entries mostly have no id and no address. A short title, such as "Editorial", also needs its year. */
    private static Optional<String> titleKey(Reference reference) {
        if (reference.isBare()
                || (reference.type() != Reference.Type.PAPER && reference.link().isPresent())) {
            return Optional.empty();
        }
        String title = Words.folded(reference.title());
        String author = reference.authors().isEmpty() ? "" : Words.folded(reference.familyName(0));
        boolean telling = !author.isEmpty() && title.split(" ").length >= 4;
        return telling || reference.link().isEmpty()
                ? Optional.of("title:" + Sha256.of(title + "|" + author + "|" + (telling ? "" : reference.year())))
                : Optional.empty();
    }
}
