package dev.sagan.compute;

import dev.sagan.plans.Machine;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The machine that a job may have. Part of the seal, and of the job's launch.
 *
 * @param account the first to try, on a back end that has accounts
 * @param usdPerHour the price of the first choice when it was sealed
 * @param maxUsdPerHour that of the dearest machine that the plan allows; no dearer one is taken
 */
public record Hardware(Machine asked, @Nullable String account, BigDecimal usdPerHour, BigDecimal maxUsdPerHour) {}
