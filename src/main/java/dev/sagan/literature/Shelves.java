package dev.sagan.literature;

import static dev.sagan.platform.schema.Tables.LIT_ITEMS;
import static dev.sagan.platform.schema.Tables.LIT_KEYS;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.LitItemsRecord;
import dev.sagan.references.Identifier;
import dev.sagan.references.Reference;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.Timeline;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** Changes what is in the library. */
@Service
public class Shelves {
    private final DSLContext db;
    private final Transactions transactions;
    private final Changes changes;
    private final Timeline timeline;
    private final Library library;
    private final Accessions accessions;
    private final Merges merges;

    Shelves(
            DSLContext db,
            Transactions transactions,
            Changes changes,
            Timeline timeline,
            Library library,
            Accessions accessions,
            Merges merges) {
        this.db = db;
        this.transactions = transactions;
        this.changes = changes;
        this.timeline = timeline;
        this.library = library;
        this.accessions = accessions;
        this.merges = merges;
    }

    /** A suggestion that the owner does anything with is kept, unless the change says otherwise. */
    public LitItem change(UUID id, Actor actor, Consumer<ItemEdit> change) {
        return transactions.call(() -> {
            accessions.lock();
            LitItem before = library.get(id);
            LitItemsRecord row = db.fetchSingle(LIT_ITEMS, LIT_ITEMS.ID.eq(before.id()));
            if (before.shelf() == LitItem.Shelf.SUGGESTED) {
                row.setShelf(LitItem.Shelf.KEPT.code());
            }
            change.accept(new ItemEdit(db, row));
            LitItem after = ItemRows.read(row.setUpdatedAt(Instant.now()));
            rename(before, after.reference());
            row.update();
            if (after.readState() != before.readState()) {
                String state = after.readState().code().replace('_', ' ');
                timeline.explain(EntityKind.LIT_ITEM, after.id(), actor, "Marked a paper as " + state, after.title());
            }
            changes.announce(after.id());
            return after;
        });
    }

    /** For two that have no id or address in common. */
    public LitItem merge(UUID keptId, UUID duplicateId, Actor actor) {
        return transactions.call(() -> {
            accessions.lock();
            UUID kept = library.get(keptId).id();
            UUID duplicate = library.get(duplicateId).id();
            if (!kept.equals(duplicate)) {
                LitItemsRecord row = db.fetchSingle(LIT_ITEMS, LIT_ITEMS.ID.eq(kept));
                merges.absorb(row, db.fetchSingle(LIT_ITEMS, LIT_ITEMS.ID.eq(duplicate)), actor);
                row.setUpdatedAt(Instant.now()).update();
                changes.announce(kept);
            }
            return library.get(kept);
        });
    }

    /** An id that another item has is refused, as a slip of the finger should not merge two papers. */
    private void rename(LitItem item, Reference reference) {
        List<Identifier> former = item.reference().identifiers();
        for (Identifier id : reference.identifiers()) {
            Optional<LitItem> other = former.contains(id) ? Optional.empty() : library.knownAs(id.key());
            if (other.isPresent() && !other.get().id().equals(item.id())) {
                throw Refusal.conflict(
                        "duplicate_paper",
                        id.label() + " belongs to \"" + other.get().title()
                                + "\". If the two are one paper: sagan library merge " + item.id() + " "
                                + other.get().id());
            }
        }
        if (!reference.equals(item.reference())) {
            db.deleteFrom(LIT_KEYS)
                    .where(
                            LIT_KEYS.ITEM_ID.eq(item.id()),
                            LIT_KEYS.KEY.in(former.stream().map(Identifier::key).toList()))
                    .execute();
            accessions.remember(item.id(), reference);
        }
    }
}
