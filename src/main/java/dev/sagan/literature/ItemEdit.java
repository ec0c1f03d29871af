package dev.sagan.literature;

import static dev.sagan.platform.schema.Tables.LIT_ITEMS;

import dev.sagan.experiments.Details.Priority;
import dev.sagan.literature.LitItem.ReadState;
import dev.sagan.literature.LitItem.Shelf;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.LitItemsRecord;
import dev.sagan.references.Reference;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The changes that the owner can make to an item, within {@link Shelves#change}. */
public final class ItemEdit {
    private static final int LONGEST_TEXT = 50_000;

    private final DSLContext db;
    private final LitItemsRecord row;

    ItemEdit(DSLContext db, LitItemsRecord row) {
        this.db = db;
        this.row = row;
    }

    public LitItem item() {
        return ItemRows.read(row);
    }

    public void describe(Reference reference) {
        ItemRows.write(row, reference.replacing(ItemRows.reference(row)));
    }

    public void shelf(Shelf shelf) {
        row.setShelf(shelf.code());
        if (shelf != Shelf.KEPT) {
            queueAt(null);
        }
    }

    /** A paper that is finished leaves the queue. */
    public void readState(ReadState state) {
        row.setReadState(state.code());
        if (state.isFinished()) {
            queueAt(null);
        }
    }

    public void priority(Priority priority) {
        row.setPriority(priority.code());
    }

    public void topic(LitItem.Subject topic) {
        row.setTopic(topic.code());
    }

    public void notes(@Nullable String markdown) {
        row.setNotesMd(checked(markdown));
    }

    /** No ranking replaces reasons that were given. */
    public void reasons(LitItem.Reasons given) {
        if (!given.equals(item().reasons())) {
            row.setSummaryMd(checked(given.summary()))
                    .setRelevanceReasonMd(checked(given.relevance()))
                    .setThreatReasonMd(checked(given.threat()));
            row.setReasonsGiven(!item().reasons().equals(LitItem.Reasons.NONE));
        }
    }

    /** If that place is taken, those from there on move back. Null takes it out of the queue. */
    public void queueAt(@Nullable Integer position) {
        if (position != null) {
            row.setShelf(Shelf.KEPT.code());
            if (db.fetchExists(LIT_ITEMS, LIT_ITEMS.QUEUE_POSITION.eq(position), LIT_ITEMS.ID.ne(row.getId()))) {
                db.update(LIT_ITEMS)
                        .set(LIT_ITEMS.QUEUE_POSITION, LIT_ITEMS.QUEUE_POSITION.plus(1))
                        .where(LIT_ITEMS.QUEUE_POSITION.ge(position))
                        .execute();
            }
        }
        row.setQueuePosition(position);
    }

    /** Puts it at the end, unless it is in the queue already; or takes it out. */
    public void queued(boolean queued) {
        if (!queued) {
            queueAt(null);
        } else if (row.getQueuePosition() == null) {
            queueAt(db.fetchValue(db.select(DSL.coalesce(DSL.max(LIT_ITEMS.QUEUE_POSITION), 0))
                            .from(LIT_ITEMS))
                    + 1);
        }
    }

    /** Puts it before the one that is before it. */
    public void moveUp() {
        db.select(DSL.max(LIT_ITEMS.QUEUE_POSITION))
                .from(LIT_ITEMS)
                .where(LIT_ITEMS.QUEUE_POSITION.lt(row.getQueuePosition()))
                .fetchOptional(before -> before.value1())
                .ifPresent(this::queueAt);
    }

    private static @Nullable String checked(@Nullable String text) {
        if (text != null && text.length() > LONGEST_TEXT) {
            throw Refusal.invalid("A note on a paper has at most " + LONGEST_TEXT + " characters. Shorten it.");
        }
        return text == null ? null : Texts.blankToNull(Texts.storable(text));
    }
}
