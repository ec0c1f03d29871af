package dev.sagan.sharing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlanProseTest {
    @Test
    void keepsTheReasoningAndDropsBlocksMachinesAndMoney() {
        String plan = """
                # The title
                ## Goal
                Learn whether it helps.

                - a list
                  ```sh
                  ssh cluster
                  ```
                ## Compute and *cost*
                Eight GPUs.
                ### By stage
                $40
                ## Predictions
                ```predictions
                - {id: H1}
                ```
                ## Risks
                A leak.
                """;

        assertThat(PlanProse.of(plan))
                .isEqualToIgnoringWhitespace("## Goal Learn whether it helps. - a list ## Risks A leak.");
    }
}
