package dev.sagan.plans;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A plan's {@code budget} block, in dollars counted from approval. A limit that is null was not given. */
public record Limits(@Nullable BigDecimal warnUsd, @Nullable BigDecimal maxUsd) {
    public static final Limits NONE = new Limits(null, null);
}
