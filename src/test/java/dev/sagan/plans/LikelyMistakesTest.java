package dev.sagan.plans;

import static dev.sagan.plans.PlanTexts.assertOnlyError;
import static dev.sagan.plans.PlanTexts.check;
import static dev.sagan.plans.PlanTexts.compute;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LikelyMistakesTest {
    private static final String TRAIN =
            "{name: train, command: x, outputs: r.json, matrix: {DROP_OUT: [0, 0.1, 1000], BIAS: [true], SEED: [1, 2]}}";

    @Test
    void aLevelThatTheMatrixNeverTakesIsAnError() {
        assertOnlyError(
                predicting(TRAIN, "levels: [0.2, 0]").errors(),
                13,
                "to `0.2`, so there could be no verdict. Its values are `0`, `0.1`");
    }

    @Test
    void aFilterValueThatTheMatrixNeverTakesIsAnError() {
        assertOnlyError(
                predicting(TRAIN, "levels: [0.1, 0]\nwhere: {seed: [1, 3]}").errors(), 14, "never sets `seed` to `3`");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "levels: [1e-1, -0.0]",
                "levels: ['0,1', '1 000']",
                "levels: [0.1, 0]\nwhere: {BIAS: 'TRUE', split: test, SEED: '!= none'}",
                "levels: [0.1, 0]\nwhere: {SEED: [1, 2, 3]}\ncells: {SEED: [1, 2, 3]}\nmaxMissing: 2"
            })
    void whatCouldGiveAVerdictPasses(String keys) {
        assertThat(predicting(TRAIN, keys).errors()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            outputs: r.json                            | true
            outputs: r.json, matrix: {DROP_OUT: [0.2]} | true
            outputs: r.json, matrix: {DROP_OUT: [0.3]} | false
            outputs: other.json                        | false
            """)
    void anotherJobThatWritesTheDataMayGiveTheLevel(String otherJob, boolean passes) {
        assertThat(predicting("[" + TRAIN + ", {command: x, " + otherJob + "}]", "levels: [0.2, 0]")
                        .ok())
                .isEqualTo(passes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '§', textBlock = """
            matrix: {SEED: 1..5}       | `1..5` is one value
            matrix: {SEED: [1-5]}      | `1-5` is one value
            backend: lcoal             | Did you mean `local`?
            backend: RunPod            | Did you mean `runpod`?
            """)
    void aLikelySlipIsAWarningOnItsLine(String line, String message) {
        PlanCheck check = compute("command: x\n" + line);

        assertThat(check.ok()).isTrue();
        assertThat(check.warnings())
                .anyMatch(warning -> warning.line() == 5 && warning.message().contains(message));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"matrix: {LAYERS: [1-4, 5-8]}", "matrix: {LAYERS: '1-4'}", "backend: cluster", "backend: local"})
    void aShortPlanWithNoSlipHearsOnlyWhatItLeavesOut(String line) {
        assertThat(compute("command: x\noutputs: r.json\n" + line).warnings())
                .containsExactly(
                        new Problem(1, "The plan leaves out 10 optional sections, such as Hypothesis."),
                        new Problem(
                                1, "The plan has no predictions, so it gets no verdicts. Add a `predictions` block."));
    }

    /** The keys start on line 13. */
    private static PlanCheck predicting(String jobs, String keys) {
        return check(PlanTexts.withBlock("compute", jobs) + """
                ```predictions
                id: H1
                data: r.json
                value: score
                estimate: difference
                by: drop out
                cluster: SEED
                %s
                expect: "> 0"
                ```
                """.formatted(keys));
    }
}
