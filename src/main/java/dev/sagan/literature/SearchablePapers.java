package dev.sagan.literature;

import static dev.sagan.platform.schema.Tables.LIT_ITEMS;

import dev.sagan.search.Document;
import dev.sagan.search.RecordKind;
import dev.sagan.search.Searchable;
import dev.sagan.timeline.EntityKind;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jooq.DSLContext;
import org.springframework.stereotype.Component;

/** Only those that the owner keeps: a year of suggestions would bury the lab's own work. */
@Component
class SearchablePapers implements Searchable {
    private final DSLContext db;

    SearchablePapers(DSLContext db) {
        this.db = db;
    }

    @Override
    public RecordKind kind() {
        return RecordKind.of(EntityKind.LIT_ITEM, "Paper");
    }

    @Override
    public List<Document> read(Collection<UUID> ids) {
        return db.fetch(LIT_ITEMS, LIT_ITEMS.ID.in(ids), Library.in(Library.View.KEPT))
                .map(row -> Document.of(row.getId(), row.getTitle(), LitItem.hrefOf(row.getId()), row.getUpdatedAt())
                        .status(row.getReadState())
                        .tags(List.of(row.getTags()))
                        .summary("Abstract", row.getAbstractText())
                        .summary("Summary", row.getSummaryMd())
                        .detail("Authors", String.join(", ", row.getAuthors()))
                        .detail("Notes", row.getNotesMd())
                        .detail("Venue", row.getVenue())
                        .detail("arXiv", row.getArxivId())
                        .detail("DOI", row.getDoi())
                        .build());
    }
}
