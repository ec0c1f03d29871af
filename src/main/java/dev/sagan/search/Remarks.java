package dev.sagan.search;

import static dev.sagan.platform.schema.Tables.COMMENTS;
import static dev.sagan.platform.schema.Tables.WORKFLOW_EVENTS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.springframework.stereotype.Component;

/** What has been said of a record of any kind: its comments, and the notes that clients have posted. */
@Component
class Remarks {
    private static final int MOST_NOTES = 1000;
    private static final int MOST_NOTE_CHARACTERS = 500_000;

    private final DSLContext db;

    Remarks(DSLContext db) {
        this.db = db;
    }

    List<Document> addTo(List<Document> documents) {
        UUID[] ids = documents.stream().map(Document::id).toArray(UUID[]::new);
        Map<UUID, List<Passage>> remarks = new HashMap<>();
        db.select(COMMENTS.ENTITY_ID, COMMENTS.ID, COMMENTS.BODY)
                .from(COMMENTS)
                .where(COMMENTS.ENTITY_ID.eq(DSL.any(ids)))
                .orderBy(COMMENTS.POSITION.desc())
                .forEach(row -> remarks.computeIfAbsent(row.value1(), id -> new ArrayList<>())
                        .add(new Passage(Passage.Weight.REMARK, "Comment", "comment-" + row.value2(), row.value3())));
        db.fetch("""
                select entity_id, id, note
                from unnest(?) record, lateral (
                    select entity_id, id, note, position,
                           sum(octet_length(note)) over (order by position desc) - octet_length(note) as newer
                    from workflow_events
                    where entity_id = record and posted and note is not null
                    order by position desc
                    limit ?) notes
                where newer < ?
                order by position desc""", ids, MOST_NOTES, MOST_NOTE_CHARACTERS)
                .forEach(row -> remarks.computeIfAbsent(row.get(WORKFLOW_EVENTS.ENTITY_ID), id -> new ArrayList<>())
                        .add(new Passage(
                                Passage.Weight.REMARK,
                                "Note",
                                "event-" + row.get(WORKFLOW_EVENTS.ID),
                                row.get(WORKFLOW_EVENTS.NOTE))));
        return documents.stream()
                .map(document -> document.with(remarks.getOrDefault(document.id(), List.of())))
                .toList();
    }
}
