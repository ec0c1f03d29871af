package dev.sagan.plans;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;

/** Reads the {@code budget} block. */
final class BudgetReader {
    private BudgetReader() {}

    static Limits read(List<Block> blocks, Cost cost, Problems problems) {
        List<Block> budgets = blocks.stream()
                .filter(block -> block.kind() == Block.Kind.BUDGET)
                .toList();
        budgets.stream()
                .skip(1)
                .forEach(block -> problems.error(
                        block.line(),
                        "The plan already has a `budget` block, on line "
                                + budgets.getFirst().line() + ". Keep one."));
        return budgets.stream()
                .findFirst()
                .flatMap(block -> BlockParser.parse(block, problems))
                .map(value -> read(value, cost))
                .orElse(Limits.NONE);
    }

    private static Limits read(Value block, Cost cost) {
        Fields fields = new Fields(block, List.of("maxUsd", "warnUsd"));
        BigDecimal warn =
                fields.optional("warnUsd").flatMap(BudgetReader::dollars).orElse(null);
        BigDecimal max =
                fields.optional("maxUsd").flatMap(BudgetReader::dollars).orElse(null);
        if (max != null && warn != null && warn.compareTo(max) >= 0) {
            fields.optional("warnUsd")
                    .orElseThrow()
                    .error("`warnUsd` must be below `maxUsd`, or the work stops before it warns.");
        }
        if (max != null && max.compareTo(cost.estimatedUsd()) < 0) {
            fields.optional("maxUsd")
                    .orElseThrow()
                    .warning("`maxUsd` is below the estimate of $" + cost.estimatedUsd()
                            + ", so the work will probably be stopped before it ends.");
        }
        return new Limits(warn, max);
    }

    private static Optional<BigDecimal> dollars(Value value) {
        return value.number(usd -> usd >= 0.0001 && usd <= 1e9, "a number of dollars above 0, such as 20")
                .map(usd -> BigDecimal.valueOf(usd).setScale(4, RoundingMode.HALF_UP));
    }
}
