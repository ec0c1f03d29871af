package dev.sagan.plans;

import static dev.sagan.plans.PlanTexts.check;
import static dev.sagan.plans.PlanTexts.withBlock;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrossingClustersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SEED: [1, 2]                    | cluster: question                     | SEED
            SEED: [1, 2]                    | cluster: row                          | SEED
            SEED: [1, 2]                    | cluster: [seed, question]             | SEED
            trainSeed: [1, 2], LR: [1, 2]   | cluster: prompt_id                    | trainSeed
            SOURCE: [a, b]                  | cluster: question                     | SOURCE
            SEED: [1, 2]                    | cluster: seed                         |
            SEED: [1, 2], LR: [1, 2]        | cluster: [SEED, LR, ARM]              |
            SOURCE: [a, b]                  | cluster: training_run                 |
            SOURCE: [a, b]                  | cluster: row                          |
            SHARD: [0, 1]                   | cluster: question                     |
            SEED: [1]                       | cluster: question                     |
            SEED: [1, 2]                    | cluster: question, where: {seed: 1}   |
            SEED: [1, 2]                    | cluster: question, each: SEED         |
            SEED: [1, 2]                    | cluster: question, interval: none     |
            """)
    void unitsThatCutAcrossTheJobsGetAWarning(String matrix, String keys, String advised) {
        PlanCheck check =
                check(withBlock("compute", "command: x\noutputs: r.csv\nmatrix: {ARM: [a, b], " + matrix + "}")
                        + """
                ```predictions
                - {id: H1, claim: It works, data: r.csv, value: y, estimate: difference, by: arm, levels: [a, b], expect: '> 0', %s}
                ```
                """.formatted(keys));

        assertThat(check.errors()).isEmpty();
        List<String> warnings = check.warnings().stream()
                .map(Problem::message)
                .filter(message -> message.startsWith("`cluster`"))
                .toList();
        if (advised == null) {
            assertThat(warnings).isEmpty();
        } else {
            assertThat(warnings).singleElement().asString().endsWith("write `cluster: [" + advised + "]`.");
        }
    }

    @Test
    void aBootstrapOverTooFewJobsGetsAWarningBeforeTheyRun() {
        String plan = withBlock("compute", "command: x\noutputs: r.csv\nmatrix: {SEED: [1, 2, 3]}") + """
                ```predictions
                - {id: H1, claim: It works, data: r.csv, value: y, estimate: mean, expect: '> 0', cluster: seed, interval: bca}
                ```
                """;

        assertThat(check(plan).warnings())
                .extracting(Problem::message)
                .anyMatch(message -> message.contains("gives at most 3"));
        assertThat(check(plan.replace("cluster: seed", "cluster: run")).warnings())
                .noneMatch(problem -> problem.message().contains("bootstrap"));
    }
}
