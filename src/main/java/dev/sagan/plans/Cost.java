package dev.sagan.plans;

import java.math.BigDecimal;

/**
 * What a plan's jobs cost at list prices, in dollars rounded to the cent.
 *
 * @param worstCaseUsd every machine running to its deadline and through collection, plus {@code apiUsd}
 */
public record Cost(
        double gpuHours, BigDecimal computeUsd, BigDecimal storageUsd, BigDecimal apiUsd, BigDecimal worstCaseUsd) {

    /** The cost if every job takes as long as estimated. */
    public BigDecimal estimatedUsd() {
        return computeUsd.add(storageUsd).add(apiUsd);
    }
}
