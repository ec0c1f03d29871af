package dev.sagan.plans;

import static dev.sagan.plans.PlanTexts.accepted;
import static dev.sagan.plans.PlanTexts.assertOnlyError;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatesTest {
    private static final String PILOT =
            "- {name: pilot, command: x, outputs: pilot.csv, estimatedApiUsd: 1, matrix: {S: [1, 2]}}\n";

    /** G2 reads nothing but the pilot's data, and requires G1. */
    private static PlanCheck check(String jobs, String dataOfG1) {
        return PlanTexts.check(PlanTexts.withBlock("compute", jobs) + """
                ```predictions
                - {id: G1, claim: a, data: %s, value: v, estimate: mean, cluster: row, expect: "> 0"}
                - {id: G2, claim: b, data: pilot.csv, where: {job: pilot}, value: v, estimate: mean, cluster: row,
                   expect: "> 0", requires: G1}
                ```
                """.formatted(dataOfG1));
    }

    @Test
    void aGateWaitsForTheJobsThatItsPredictionsReadAndHoldsThoseThatNeedIt() {
        Plan plan = accepted(check(PILOT + """
                - {name: probe, command: x, outputs: probe.csv}
                - {name: aside, command: x, outputs: aside.csv}
                - {name: main, command: x, outputs: main.csv, when: [G2, owner], estimatedApiUsd: 5}
                - {name: plot, command: x, outputs: plot.svg, needs: main}
                - {name: last, command: x, outputs: last.csv, when: owner}
                """, "probe.csv"));

        Gate main = plan.gates().getFirst();
        assertThat(main.predictions()).containsExactly("G2");
        assertThat(main.owner()).isTrue();
        assertThat(main.after()).containsExactly("pilot", "probe");
        assertThat(main.before().apiUsd()).isEqualByComparingTo("2");
        assertThat(main.held().jobs()).containsExactly("main", "plot");
        assertThat(main.held().apiUsd()).isEqualByComparingTo("5");
        assertThat(plan.gates().getLast().after()).containsExactly("pilot", "probe", "aside", "main", "plot");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            when: G3, outputs: main.csv    | pilot.csv | There is no prediction `G3`
            when: Owner, outputs: main.csv | pilot.csv | Did you mean `owner`
            when: [], outputs: main.csv    | pilot.csv | is an empty list
            when: G1, outputs: main.csv    | main.csv  | reads that job's own output
            when: G2, outputs: main.csv    | main.csv  | waits for `G1`, which reads that job's own output
            when: G1, outputs: pilot.csv   | pilot.csv | as in `where: {job: pilot}`
            when: G1, outputs: main.csv    | late.csv  | the output of the later job `late`
            """)
    void aGateThatCouldNeverBeJudgedIsRefused(String keys, String data, String message) {
        String jobs = PILOT + "- {name: main, command: x, " + keys + "}\n- {name: late, command: x, outputs: late.csv}";
        assertOnlyError(check(jobs, data).errors(), 5, message);
    }

    @Test
    void anOutputThatOnlyMightMatchIsAWarning() {
        PlanCheck check = check(PILOT + "- {name: main, command: x, outputs: \"*.csv\", when: G1}", "pilot.csv");

        assertThat(accepted(check).gates().getFirst().after()).containsExactly("pilot");
        assertThat(check.warnings())
                .anyMatch(warning -> warning.message().contains("could also match that job's own output"));
    }
}
