package dev.sagan.results;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.agents.WriteUp;
import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Method;
import dev.sagan.evidence.Verdict;
import dev.sagan.experiments.Run;
import dev.sagan.plans.Plan;
import dev.sagan.plans.PlanAuthor;
import dev.sagan.plans.Plans;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoundWriteUpTest {
    private static final Plan PLAN = Plans.check("""
            ## Goal
            It should rise by about 81%.
            ## Experimental Setup
            Score 12 seeds at a rate of 1e-4.
            ```compute
            command: run
            outputs: r.csv
            ```
            ```predictions
            - {id: H1, claim: It is high, data: r.csv, value: v, estimate: mean, cluster: row, expect: "> 0.5"}
            ```
            """, PlanAuthor.OWNER).plan();

    private final Finding finding = new Finding(
            "H1",
            Map.of(),
            Verdict.SUPPORTED,
            0.8123,
            0.7,
            0.9246,
            12,
            0,
            null,
            Method.ONE_SAMPLE_T,
            0.95,
            false,
            List.of(),
            List.of(),
            null,
            List.of("r.csv"));
    private final Run run = new Run(
            UUID.randomUUID(),
            UUID.randomUUID(),
            null,
            1,
            Run.Classification.PENDING,
            null,
            List.of(),
            null,
            null,
            null);
    private final BoundWriteUp bound = new BoundWriteUp(
            new RunReport(run, null, PLAN, List.of(), List.of(), List.of(finding), List.of(), RunGates.NONE),
            List.of());

    @Test
    void fillsPlaceholdersAndAllowsThePlansOwnNumbers() {
        WriteUp writeUp =
                saying("H1 holds over 12 seeds at 1e-4: {{H1.estimate}} ({{ H1.low }} to {{H1.high}}), above 0.5.");

        assertThat(bound.faults(writeUp)).isEmpty();
        assertThat(bound.draft(writeUp, UUID.randomUUID()).text().bodyMd())
                .contains("0.812 (0.700 to 0.925), above 0.5.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Accuracy reached 0.97.       | The number 0.97
            It rose by 81%.              | The number 81
            It is 3x better, p < .001.   | The number 3
            It reached {{H2.estimate}}.  | {{H2.estimate}} is not
            It reached _0.97_.           | The number 0.97
            """)
    void findsANumberWithNothingBehindIt(String results, String fault) {
        assertThat(bound.faults(saying(results))).first().asString().startsWith(fault);
    }

    private static WriteUp saying(String results) {
        return new WriteUp(
                "It is high",
                "It is high.",
                "LOW",
                "Few seeds.",
                "Why not.",
                "One job.",
                results,
                List.of("More seeds."),
                List.of());
    }
}
