package dev.sagan.results;

import static dev.sagan.platform.schema.Tables.REWRITES;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.RewritesRecord;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** A result has at most one that is open. The caller holds its experiment's lock. */
@Service
public class Rewrites {
    private final DSLContext db;
    private final CleanResults results;

    Rewrites(DSLContext db, CleanResults results) {
        this.db = db;
        this.results = results;
    }

    public void begin(UUID resultId, Rewrite.Purpose purpose, List<Rewrite.Ask> asks) {
        db.executeInsert(new RewritesRecord()
                .setId(UUID.randomUUID())
                .setCleanResultId(resultId)
                .setPurpose(purpose.code())
                .setBaseVersionId(results.versions(resultId).getFirst().id())
                .setAsks(Json.toColumn(asks)));
    }

    public void end(Rewrite rewrite, @Nullable String setback) {
        db.update(REWRITES)
                .set(REWRITES.ENDED, true)
                .set(REWRITES.SETBACK, setback == null ? null : Texts.storable(setback))
                .where(REWRITES.ID.eq(rewrite.id()))
                .execute();
    }

    public Optional<Rewrite> latest(UUID resultId) {
        return db.selectFrom(REWRITES)
                .where(REWRITES.CLEAN_RESULT_ID.eq(resultId))
                .orderBy(REWRITES.POSITION.desc())
                .limit(1)
                .fetchOptional(row -> new Rewrite(
                        row.getId(),
                        resultId,
                        Coded.parse(Rewrite.Purpose.class, row.getPurpose()),
                        row.getBaseVersionId(),
                        List.of(Json.fromColumn(row.getAsks(), Rewrite.Ask[].class)),
                        row.getEnded(),
                        row.getSetback()));
    }

    public Optional<Rewrite> open(UUID resultId) {
        return latest(resultId).filter(rewrite -> !rewrite.ended());
    }
}
