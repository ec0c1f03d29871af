package dev.sagan.search;

import dev.sagan.platform.database.Transactions;
import java.util.function.Supplier;
import org.jooq.DSLContext;
import org.springframework.stereotype.Component;

/** Runs queries on the index with the planner set for them. */
@Component
class IndexReads {
    private final DSLContext db;
    private final Transactions transactions;

    IndexReads(DSLContext db, Transactions transactions) {
        this.db = db;
        this.transactions = transactions;
    }

    /**
     * The planner does not count the cost of fetching a long vector, so for a common word it would read every one rather than
     * ask the index. The settings are put back, as the transaction may be the caller's.
     */
    <T> T call(Supplier<T> queries) {
        return transactions.call(() -> {
            db.execute(
                    "set local enable_seqscan = off; set local jit = off; set local plan_cache_mode = force_custom_plan");
            T result = queries.get();
            db.execute(
                    "set local enable_seqscan to default; set local jit to default; set local plan_cache_mode to default");
            return result;
        });
    }
}
