package dev.sagan.plans;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PastedPredictionsTest {
    private static final String BLOCK = """
            ```predictions
            - id: H1
              claim: "Warm-up: it's better, and #1"
              data: results.csv
              value: score
              where: {prompt: ["Yes, sir", "no"]}
              estimate: correlation
              with: steps
              cluster: seed
              expect: "> 0"
            ```
            """;
    private static final String JSON = """
            ```predictions
            [{"id": "H1", "claim": "Warm-up: it's better, and #1", "data": "results.csv", "value": "score",
              "where": {"prompt": ["Yes, sir", "no"]}, "estimate": "correlation", "with": "steps", "cluster": "seed", "expect": "> 0"}]
            ```
            """;
    private static final String PLAN = "# Title\n\n" + BLOCK;

    static Stream<String> pasted() {
        return Stream.of(
                curly(PLAN),
                curly(JSON),
                PLAN.indent(4),
                PLAN.indent(6).stripLeading(),
                PLAN.replaceAll("(?m)^(?=.)", "\t"),
                curly("````markdown\n" + PLAN + "````")
                        .indent(4)
                        .replace("  ", "\u00A0\u00A0")
                        .replace("\n", "\r\n"));
    }

    @ParameterizedTest
    @MethodSource("pasted")
    void equalTheCleanOnes(String text) {
        PredictionsCheck check = Plans.predictions(text);

        assertThat(check.errors()).isEmpty();
        assertThat(check.predictions())
                .hasSize(1)
                .isEqualTo(Plans.predictions(PLAN).predictions());
    }

    @Test
    void curlyQuotesInsideAValueAreItsText() {
        String claim = "“Warm”, not “cold, wet”";

        assertThat(Plans.predictions(PLAN.replaceFirst("claim: .*", "claim: " + claim))
                        .predictions())
                .extracting(Prediction::claim)
                .containsExactly(claim);
    }

    private static String curly(String text) {
        return text.replaceAll("\"([^\"]*)\"", "“$1”");
    }
}
