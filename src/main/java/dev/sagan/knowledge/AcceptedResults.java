package dev.sagan.knowledge;

import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;
import static dev.sagan.platform.schema.Tables.RETRACTIONS;

import dev.sagan.results.ResultStatus;
import org.jooq.Condition;
import org.jooq.impl.DSL;

final class AcceptedResults {

    /** Holds for a result that is accepted and not retracted. */
    static final Condition STANDING = CLEAN_RESULTS
            .STATUS
            .in(ResultStatus.APPROVED.code(), ResultStatus.SHARED.code())
            .andNotExists(DSL.selectOne().from(RETRACTIONS).where(RETRACTIONS.CLEAN_RESULT_ID.eq(CLEAN_RESULTS.ID)));

    private AcceptedResults() {}
}
