package dev.sagan.plans;

import static dev.sagan.plans.PlanTexts.assertOnlyError;
import static dev.sagan.plans.PlanTexts.check;
import static dev.sagan.plans.PlanTexts.lines;
import static dev.sagan.plans.PlanTexts.withBlock;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PredictionsTest {
    private static final String MEAN = """
            id: H1
            claim: It works
            data: results.csv
            value: score
            estimate: mean
            cluster: row
            expect: "> 0"
            """;

    @Test
    void everyKeyIsRead() {
        PredictionsCheck check = Plans.predictions(withBlock("predictions", MEAN) + withBlock("predictions", """
                - id: H2
                  claim: “Arms differ”
                  data: ./runs/{arm}.json
                  rows: /models/{model}
                  value: hits
                  outOf: trials
                  where: {split: no, size: [01, 2], step: ">= 1e3", kind: "!= control", rank: "!= 0"}
                  estimate: difference
                  by: arm
                  levels: [on, off]
                  cluster: [seed, model]
                  paired: false
                  level: 0.9
                  expect: within 0.02
                  minN: 5
                  cells: {seed: [1, 2]}
                  maxMissing: 1
                  each: size
                  requires: H1
                """));
        List<Filter> where = List.of(
                new Filter.OneOf("split", List.of("no")),
                new Filter.OneOf("size", List.of("01", "2")),
                new Filter.Compared("step", Comparison.GREATER_OR_EQUAL, 1000),
                new Filter.NoneOf("kind", List.of("control")),
                new Filter.Compared("rank", Comparison.NOT_EQUAL, 0));
        assertThat(check.errors()).isEmpty();
        assertThat(check.predictions())
                .containsExactly(
                        new Prediction(
                                "H1",
                                "It works",
                                OutputPattern.of("results.csv"),
                                null,
                                "score",
                                null,
                                List.of(),
                                new Estimate.Mean(),
                                new Cluster.Rows(),
                                true,
                                IntervalMethod.T,
                                0.95,
                                new Expectation.Above(0, false),
                                null,
                                Map.of(),
                                0,
                                List.of(),
                                List.of()),
                        new Prediction(
                                "H2",
                                "Arms differ",
                                OutputPattern.of("runs/{arm}.json"),
                                "/models/{model}",
                                "hits",
                                "trials",
                                where,
                                new Estimate.Difference("arm", "on", "off"),
                                new Cluster.Columns(List.of("seed", "model")),
                                false,
                                IntervalMethod.T,
                                0.9,
                                new Expectation.Within(0.02),
                                5,
                                Map.of("seed", List.of("1", "2")),
                                1,
                                List.of("size"),
                                List.of("H1")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ">=.05"                 | >= 0.05
            < 1e-4                  | < 0.0001
            “> 0”                   | > 0
            ≤ −1                    | <= -1
            between -0.3 and -0.1   | between -0.3 and -0.1
            Within ±2               | within 2
            """)
    void anExpectationIsReadAsPeopleWriteIt(String written, String described) {
        assertThat(meanWith("expect: " + written).predictions())
                .extracting(prediction -> prediction.expect().describe())
                .containsExactly(described);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            expect: > 0                     | 10 | expect: "> 0"
            expect: >= 0.05                 | 10 | expect: ">= 0.05"
            expect: >5                      | 10 | Put it in quotes: ">5"
            expect: positive                | 10 | Write one like
            expect: "> NaN"                 | 10 | Write one like
            expect: between 2 and 1         | 10 | lower number first
            expect: within 0                | 10 | margin above 0
            cluster: null                   |  4 | `cluster` is missing
            by: arm                         | 11 | does not apply to `estimate: mean`
            paired: false                   | 11 | does not apply to `estimate: mean`
            rows: /a                        | 11 | does not apply to CSV
            interval: none¶level: 0.9       | 12 | does not apply
            level: 95                       | 11 | below 1
            minN: 2.5                       | 11 | whole number
            estimate: maen                  | 10 | Did you mean `mean`?
            estimate: ratio¶by: a           |  4 | `levels` is missing
            interval: boostrap              | 11 | Did you mean `bootstrap`?
            controlling: size               | 11 | an estimate that has it: `correlation`
            estimate: correlation           |  4 | `with` is missing
            estimate: correlation¶with: Score                   | 11 | the column in `value`
            estimate: correlation¶with: a¶controlling: [b, a]   | 12 | being correlated
            estimate: interaction¶by: a¶levels: [x, y]¶across: b                        |  4 | `acrossLevels` is missing
            estimate: interaction¶by: a¶levels: [x, y]¶across: A¶acrossLevels: [c, d]   | 13 | the column in `by`
            requires: G1                    | 11 | no prediction `G1`
            where: {step: "> early"}        | 11 | not a comparison
            where:¶  arm: != control        | 12 | quotes
            estimate: difference¶by: a¶levels: [x]              | 12 | exactly two
            estimate: difference¶by: a¶levels: [x, x]           | 12 | twice
            estimate: difference¶by: a¶levels: [x, y]¶each: a   | 13 | one arm
            """)
    void aMistakeGetsOneErrorAtItsLine(String keys, int line, String message) {
        assertOnlyError(meanWith(lines(keys)).errors(), line, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            data: a.json                                | 4 | `pointer` is missing
            data: a.json¶pointer: auc                   | 9 | start it with `/`
            data: a.csv¶pointer: /auc                   | 8 | JSON file
            data: a.json¶pointer: /a¶lowPointer: /b     | 4 | both its ends
            data: a.json¶pointer: /a¶value: auc         | 10 | `value` does not apply
            data: a.json¶pointer: /a¶interval: bca      | 10 | `lowPointer`
            """)
    void aReportedNumberHasKeysOfItsOwn(String keys, int line, String message) {
        String start = "id: H1\nclaim: It works\nestimate: reported\nexpect: '> 0'\n";
        assertOnlyError(
                Plans.predictions(withBlock("predictions", start + lines(keys))).errors(), line, message);
    }

    @Test
    void anIdIsUsedOnce() {
        assertOnlyError(
                Plans.predictions(withBlock("predictions", MEAN).repeat(2)).errors(), 15, "Duplicate prediction `H1`");
    }

    @Test
    void theRestOfThePlanIsNotNeeded() {
        assertThat(Plans.predictions("```predictions\n" + MEAN + "```\n```compute\n[[")
                        .predictions())
                .hasSize(1);
        assertOnlyError(Plans.predictions("## Goal\nNone.").errors(), 1, "no predictions");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            results/a.csv       | results           | true
            runs/{arm}/s{n}.csv | runs/*/*.csv      | true
            a/b/c.csv           | **/c.csv          | true
            a/b.csv             | {a/b,c}.csv       | true
            runs                | runs/a.csv        | true
            result.csv          | results.csv       | false
            runs/*.json         | runs/*.csv        | false
            out/**              | results/*.csv     | false
            """)
    void dataIsRefusedOnlyWhenNoOutputCanMatchIt(String data, String output, boolean ok) {
        PlanCheck check = check(withBlock("compute", "command: x\noutputs: '" + output + "'") + "```predictions\n"
                + MEAN.replace("results.csv", data) + "```");
        assertThat(check.errors()).extracting(Problem::line).isEqualTo(ok ? List.of() : List.of(10));
    }

    /** The keys come last, in place of any of the same name. */
    private static PredictionsCheck meanWith(String keys) {
        String firstKey = keys.substring(0, keys.indexOf(':') + 1);
        return Plans.predictions(withBlock("predictions", MEAN.replaceFirst("(?m)^" + firstKey + ".*\n", "") + keys));
    }
}
