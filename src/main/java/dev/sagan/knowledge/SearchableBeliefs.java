package dev.sagan.knowledge;

import static dev.sagan.platform.schema.Tables.BELIEFS;

import dev.sagan.search.Document;
import dev.sagan.search.RecordKind;
import dev.sagan.search.Searchable;
import dev.sagan.timeline.EntityKind;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jooq.DSLContext;
import org.springframework.stereotype.Component;

@Component
class SearchableBeliefs implements Searchable {

    private final DSLContext db;

    SearchableBeliefs(DSLContext db) {
        this.db = db;
    }

    @Override
    public RecordKind kind() {
        return RecordKind.of(EntityKind.BELIEF, "Belief");
    }

    @Override
    public List<Document> read(Collection<UUID> ids) {
        return db.selectFrom(BELIEFS).where(BELIEFS.ID.in(ids)).fetch(row -> document(BeliefRows.read(row)));
    }

    private static Document document(Belief belief) {
        BeliefContent content = belief.content();
        Document.Builder document = Document.of(belief.id(), belief.title(), belief.href(), belief.updatedAt())
                .marker(belief.marker())
                .project(content.projectId())
                .status(belief.status().code())
                .tags(content.topic() == null ? List.of() : List.of(content.topic()));
        content.parts().forEach((part, text) -> {
            if (part == BeliefPart.CURRENT_BELIEF) {
                document.summary(part.heading(), text);
            } else {
                document.detail(part.heading(), text);
            }
        });
        return document.build();
    }
}
