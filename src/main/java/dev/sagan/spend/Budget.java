package dev.sagan.spend;

import dev.sagan.platform.Amounts;
import dev.sagan.platform.Coded;
import dev.sagan.platform.schema.tables.records.BudgetsRecord;
import java.math.BigDecimal;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a record may spend in one phase, and has. A limit that is null does not apply. */
public record Budget(
        UUID id,
        Phase phase,
        @Nullable BigDecimal warnUsd,
        @Nullable BigDecimal maxUsd,
        BigDecimal spentUsd) {
    public enum Phase implements Coded {
        PLANNING,
        APPROVED
    }

    public boolean isSpent() {
        return maxUsd != null && spentUsd.compareTo(maxUsd) >= 0 && spentUsd.signum() > 0;
    }

    public boolean isPastWarning() {
        return warnUsd != null && spentUsd.compareTo(warnUsd) > 0;
    }

    /** Whether it has a limit that leaves room for this much more. */
    public boolean hasRoomFor(BigDecimal usd) {
        return maxUsd != null && spentUsd.add(usd).compareTo(maxUsd) <= 0;
    }

    /** "$5.12 spent since approval, of a limit of $5.00". */
    public String standing() {
        return Amounts.dollars(spentUsd)
                + (phase == Phase.PLANNING ? " spent on planning" : " spent since approval")
                + (maxUsd == null ? "" : ", of a limit of " + Amounts.dollars(maxUsd));
    }

    static Budget of(BudgetsRecord row) {
        return new Budget(
                row.getId(),
                Coded.parse(Phase.class, row.getPhase()),
                row.getWarnUsd(),
                row.getMaxUsd(),
                row.getSpentUsd());
    }
}
