package dev.sagan.plans;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BudgetBlockTest {
    private static PlanCheck check(String budget) {
        return PlanTexts.check(PlanTexts.withBlock("budget", PlanTexts.lines(budget))
                + "```compute\ncommand: x\nestimatedApiUsd: 8\n```\n");
    }

    @Test
    void readsBothLimits() {
        Limits limits =
                PlanTexts.accepted(check("{\"warnUsd\": 9.5, \"maxUsd\": 2e1}")).budget();

        assertThat(limits.warnUsd()).isEqualByComparingTo("9.5");
        assertThat(limits.maxUsd()).isEqualByComparingTo("20");
    }

    @Test
    void warnsOfALimitBelowTheEstimate() {
        assertThat(check("maxUsd: 5").warnings())
                .anyMatch(warning -> warning.line() == 4 && warning.message().contains("below the estimate of $8.00"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            maxUsd: 0                        | 4 | above 0
            maxUsd: lots                     | 4 | such as 20
            maxUsd: 10¶warnUsd: 10           | 5 | must be below
            maxUsd: 9¶```¶```budget¶maxUsd: 9 | 6 | already has a `budget` block
            """)
    void namesEachMistake(String budget, int line, String message) {
        PlanTexts.assertOnlyError(check(budget).errors(), line, message);
    }
}
