package dev.sagan.spend;

import static dev.sagan.platform.schema.Tables.CHARGES;

import dev.sagan.platform.Coded;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.springframework.stereotype.Service;

/** Reads the {@link Ledger} across records. */
@Service
public class Charges {
    public record Sum(Source source, UUID sourceId, Entity scope, BigDecimal usd) {}

    private final DSLContext db;

    Charges(DSLContext db) {
        this.db = db;
    }

    /** One sum for each agent run, machine and job that has been charged since then. */
    public List<Sum> since(Instant start) {
        return db.select(CHARGES.SOURCE, CHARGES.SOURCE_ID, CHARGES.SCOPE_KIND, CHARGES.SCOPE_ID, DSL.sum(CHARGES.USD))
                .from(CHARGES)
                .where(CHARGES.CREATED_AT.gt(start))
                .groupBy(CHARGES.SOURCE, CHARGES.SOURCE_ID, CHARGES.SCOPE_KIND, CHARGES.SCOPE_ID)
                .fetch(row -> new Sum(
                        Coded.parse(Source.class, row.value1()),
                        row.value2(),
                        new Entity(Coded.parse(EntityKind.class, row.value3()), row.value4()),
                        row.value5()));
    }
}
