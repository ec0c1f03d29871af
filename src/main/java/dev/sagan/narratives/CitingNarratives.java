package dev.sagan.narratives;

import static dev.sagan.platform.schema.Tables.PROJECT_NARRATIVES;

import dev.sagan.results.Citation;
import dev.sagan.results.CitationSource;
import dev.sagan.results.Cited;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.util.List;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Narratives that mention a result, unless they are archived. */
@Component
class CitingNarratives implements CitationSource {
    private final DSLContext db;

    CitingNarratives(DSLContext db) {
        this.db = db;
    }

    @Override
    public List<Citation> citing(Cited cited, @Nullable UUID only) {
        return db
                .selectFrom(PROJECT_NARRATIVES)
                .where(
                        only == null ? DSL.noCondition() : PROJECT_NARRATIVES.ID.eq(only),
                        PROJECT_NARRATIVES.STATUS.ne(Narrative.Status.ARCHIVED.code()),
                        cited.mayBeMentionedIn(PROJECT_NARRATIVES.BODY_MD))
                .fetch()
                .stream()
                // By when it was begun, as an edit elsewhere in the text does not make a mention newer.
                .filter(row -> cited.isMentionedIn(row.getBodyMd(), row.getCreatedAt()))
                .map(row -> new Citation(new Entity(EntityKind.PROJECT_NARRATIVE, row.getId()), "Its text mentions"))
                .toList();
    }
}
