package dev.sagan.inbox;

import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;
import static dev.sagan.platform.schema.Tables.EXPERIMENTS;

import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.ResultStatus;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jooq.DSLContext;
import org.springframework.stereotype.Component;

/** Results that the owner's own scripts have put in review or blocked. No experiment's turn stands for those. */
@Component
class FiledResults {
    private final DSLContext db;
    private final CleanResults results;

    FiledResults(DSLContext db, CleanResults results) {
        this.db = db;
        this.results = results;
    }

    /** Last updated first. */
    List<Errand> waiting() {
        List<UUID> ids = db.select(CLEAN_RESULTS.ID)
                .from(CLEAN_RESULTS)
                .leftJoin(EXPERIMENTS)
                .on(EXPERIMENTS.ID.eq(CLEAN_RESULTS.EXPERIMENT_ID))
                .where(
                        CLEAN_RESULTS.STATUS.in(ResultStatus.REVIEWING.code(), ResultStatus.BLOCKED.code()),
                        EXPERIMENTS.ROUTE.isNull())
                .fetch(CLEAN_RESULTS.ID);
        return results.withIds(ids).stream()
                .filter(result -> result.retraction() == null)
                .sorted(Comparator.comparing(CleanResult::updatedAt).reversed())
                .map(FiledResults::errand)
                .toList();
    }

    private static Errand errand(CleanResult result) {
        return new Errand(
                "clean-result-" + result.id(),
                result.status() == ResultStatus.BLOCKED ? InboxItem.Ask.UNBLOCK : InboxItem.Ask.REVIEW,
                new Label(
                        new Entity(EntityKind.CLEAN_RESULT, result.id()),
                        "",
                        result.text().title(),
                        result.href()),
                result.status().code(),
                result.text().claim(),
                null,
                null,
                result.href(),
                result.updatedAt());
    }
}
