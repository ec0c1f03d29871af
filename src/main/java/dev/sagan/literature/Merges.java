package dev.sagan.literature;

import static dev.sagan.platform.schema.Tables.LIT_KEYS;
import static java.util.stream.Collectors.joining;

import dev.sagan.experiments.Details.Priority;
import dev.sagan.literature.LitItem.Shelf;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.LitItemsRecord;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.RecordMerged;
import dev.sagan.timeline.Timeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Makes one paper of two. Nothing that the owner did with either is lost. */
@Component
class Merges {
    private final DSLContext db;
    private final Timeline timeline;
    private final ApplicationEventPublisher events;

    Merges(DSLContext db, Timeline timeline, ApplicationEventPublisher events) {
        this.db = db;
        this.timeline = timeline;
        this.events = events;
    }

    /** Under {@link Accessions#lock}. It deletes the duplicate, and the caller stores the row. */
    void absorb(LitItemsRecord row, LitItemsRecord duplicate, Actor actor) {
        LitItem kept = ItemRows.read(row);
        LitItem gone = ItemRows.read(duplicate);
        String notes = Stream.of(kept.notesMd(), gone.notesMd(), leftOver(row, duplicate))
                .filter(Objects::nonNull)
                .distinct()
                .collect(joining("\n\n"));
        ItemRows.write(row, kept.reference().or(gone.reference()))
                .setReadState(Collections.max(List.of(kept.readState(), gone.readState()))
                        .code())
                .setPriority((kept.priority() == Priority.NORMAL ? gone : kept)
                        .priority()
                        .code())
                .setTopic((kept.topic() == LitItem.Subject.OTHER ? gone : kept)
                        .topic()
                        .code())
                .setShelf((kept.shelf() == Shelf.SUGGESTED || gone.shelf() == Shelf.KEPT ? gone : kept)
                        .shelf()
                        .code())
                .setQueuePosition((kept.queuePosition() == null ? gone : kept).queuePosition())
                .setCiteKey((row.getCiteKey() == null ? duplicate : row).getCiteKey())
                .setNotesMd(Texts.blankToNull(notes));
        if (kept.ranking() == null && gone.ranking() != null) {
            ItemRows.write(row, new Judgement(gone.ranking(), gone.reasons()));
        }
        if (duplicate.getReasonsGiven() && !row.getReasonsGiven()) {
            ItemRows.write(row, gone.reasons()).setReasonsGiven(true);
        }
        events.publishEvent(new RecordMerged(gone.entity(), kept.entity(), actor));
        db.update(LIT_KEYS)
                .set(LIT_KEYS.ITEM_ID, kept.id())
                .where(LIT_KEYS.ITEM_ID.eq(gone.id()))
                .execute();
        db.insertInto(LIT_KEYS).values(Library.formerKey(gone.id()), kept.id()).execute();
        duplicate.delete();
        timeline.explain(
                EntityKind.LIT_ITEM,
                kept.id(),
                actor,
                "Merged a duplicate",
                "It is the same paper as \"" + gone.title() + "\".");
    }

    /** What both have, and one paper has no room for twice. It goes into the notes. */
    private static String leftOver(LitItemsRecord row, LitItemsRecord duplicate) {
        List<String> parts = new ArrayList<>();
        if (row.getReasonsGiven() && duplicate.getReasonsGiven()) {
            parts.addAll(ItemRows.read(duplicate).reasons().texts());
            parts.removeAll(ItemRows.read(row).reasons().texts());
        }
        if (row.getCiteKey() != null && duplicate.getCiteKey() != null) {
            parts.add("A duplicate was exported as %s. Cite it as %s."
                    .formatted(Texts.inMarkdown(duplicate.getCiteKey()), Texts.inMarkdown(row.getCiteKey())));
        }
        return String.join("\n\n", parts);
    }
}
