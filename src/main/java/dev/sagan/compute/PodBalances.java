package dev.sagan.compute;

import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What RunPod says of its accounts' money. Slow: not for a transaction. */
public interface PodBalances {
    /** Under RunPod's own names. It may leave any of them out. */
    record Balance(
            @Nullable String email,
            @Nullable BigDecimal clientBalance,
            @Nullable BigDecimal currentSpendPerHr,
            @Nullable BigDecimal spendLimit,
            @Nullable BigDecimal minBalance,
            @Nullable Boolean underBalance) {
        public static final Balance UNKNOWN = new Balance(null, null, null, null, null, null);
    }

    /** With a problem, nothing is known. */
    record Reading(
            Balance balance, Instant fetchedAt, @Nullable String problem) {}

    /** At most a minute old. */
    Reading of(BackendSettings backend, String account);
}
