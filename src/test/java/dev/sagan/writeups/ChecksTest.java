package dev.sagan.writeups;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.evidence.DataFile;
import dev.sagan.evidence.Evidence;
import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Verdict;
import dev.sagan.plans.Plan;
import dev.sagan.plans.PlanAuthor;
import dev.sagan.plans.Plans;
import dev.sagan.platform.Refusal;
import dev.sagan.plots.FigureRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChecksTest {
    private static final Plan PLAN = Plans.check("""
            ## Goal
            See whether Llama 3 rises by about 81%.
            ## Experimental Setup
            Score 12 seeds at a learning rate of 1e-4, for 10,000 steps, on five personas.
            ```compute
            command: run --temperature 0.7
            matrix: {DROPOUT: [0, 0.1]}
            outputs: r.csv
            ```
            ```predictions
            - {id: H1, claim: It beats the baseline by more than 10 points,
               data: r.csv, value: accuracy, estimate: mean, cluster: row, expect: "> 0.5"}
            ```
            """, PlanAuthor.OWNER).plan();
    private static final String SOUND = """
            - **Motivation** I wondered.
            - **What I ran** One job.
            - **Results** It is {{H1}}.
            - **Next steps**
              - More seeds.

            {{figure}} Dots are means.

            Confidence: LOW. Few seeds.

            <details id="design">
            <summary>Design</summary>

            A t interval fits means. No samples, as the job wrote none.

            | Parameter | Value |
            |---|---|
            | Seeds | 12 |

            </details>
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Accuracy reached 0.95.                   | 0.95
            Accuracy reached 95%.                    | 95%
            In 95% of intervals it held.             | 95%
            It rose by 81%.                          | 81%
            It rose by 12 points across seeds.       | 12
            It won by 10 points.                     | 10
            The score is 12.                         | 12
            Accuracy is 0.5.                         | 0.5
            With dropout, accuracy is 0.1.           | 0.1
            Accuracy was 0.1 with dropout.           | 0.1
            The error rate was 1e-4.                 | 1e-4
            It is 3x better, p < .001.               | 3;.001
            It is x3 better, p < 0.5.                | 3;0.5
            It fell to −0.25 in 40ms.                | -0.25;40
            It reached _0.97_ and `0.98`.            | 0.97;0.98
            It reached ０．９５.                      | 0.95
            It reached ٩٥.                           | ٩٥
            准确率0.95                                | 0.95
            It reached &#48;.&#x39;5.                | 0.95
            It reached 0.<b>9</b>&#8203;5.           | 0.95
            So $d\\approx0.95$ and $\\frac{7}{8}$.   | 0.95;7;8
            See acc-0.95 and acc=0.96.               | 0.95;0.96
            It is <a b=0.95> or <svg>0.96</svg>.     | 0.95;0.96
            It is {{H1}}7 now.                       | 7
            It held in ninety-five percent.          | ninety-five percent
            It is twice as good, a three-fold rise.  | twice;three
            It ended in 2000 steps, at 0,95.         | 2000;0,95
            It got 1 - about 12k.                    | 1;12k
            It failed with 50 seeds.                 | 50
            It got 7/8 on 13 seeds.                  | 7;8;13
            """)
    void findsANumberWithNothingBehindIt(String sentence, String numbers) {
        assertThat(unbound(SOUND.replace("I wondered.", sentence))).containsExactly(numbers.split(";"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GPT-4, GPT-4o, Qwen2.5-0.5B, Llama-3.1-8B, a 7B model and Llama 3 on GSM8K, by pass@1 and top-5, 5-shot.",
                "H1 follows #12, as in Figure 1 and Table 2, at commit 0123456 or 9f3c2a1, with v0.3 and torch 2.4.1.",
                "On 2026-03-12, 12 March 2026 and March 12, 2026, after (Smith, 2020), Lee et al. (2021) and arXiv:2401.12345.",
                "See [this](https://example.org/0.95), https://example.org/12 and runs/7/seed3.json.",
                "The 95% interval, the 95 % Welch CI and a confidence level of 0.95, with alpha = 0.05.",
                "I ran 12 seeds, or 12 random seeds, for 10000 steps on 5 personas in 2 jobs.",
                "A learning rate of 0.0001, temperature 0.7, and dropout of 0 and 0.1, or 0.1 dropout.",
                "It is above 0.5, so > 0.5 and $\\geq 0.5$, over the 50% threshold.",
                "It beats the baseline by more than 10 points.",
                "For 10k steps, in two ways: (1) plain and (2) with dropout.",
                "It is $\\frac{1}{n}\\sum_{i=1}^{n} x_i$, between 0 and 1, as is $1 - p$ or $1-\\alpha$.",
                "With $R^2$, $x_1$, $y_{2}$, $\\chi^2$, R² and $z^{{n}}$ &mdash; &#8212; in 2D."
            })
    void letsNamesAndSettingsBe(String sentence) {
        assertThat(check("It holds (LOW confidence)", SOUND.replace("I wondered.", sentence), Confidence.LOW))
                .isEmpty();
    }

    @Test
    void onlyTheTitleClaimSummaryAndCaptionsBlock() {
        String body = SOUND.replace("One job.", "One job\r\n  of 0.11.")
                .replace("{{figure}} Dots", "{{figure title=\"At 0.22\"}} Dots at 0.33")
                .replace("fits means", "fits 0.44");

        assertThat(check("It is 0.95 (LOW confidence)", body, Confidence.LOW))
                .extracting(remark -> remark.place() + " " + remark.rule().code() + " "
                        + remark.number().text())
                .containsExactly(
                        "Title unbound_number 0.95",
                        "Line 3 unbound_number 0.11",
                        "Line 8 unbound_number 0.33",
                        "Line 8 unbound_number 0.22",
                        "Line 15 typed_number 0.44");
    }

    @Test
    void aBodyWithoutTheUsualLayoutHidesNothing() {
        assertThat(
                        unbound(
                                "It is 0.1.\n\n```\n0.2\n```\n\n![At 0.3](a.png)\n\n## Notes\n\nOf 0.4.\n\n## TL;DR\n\nOr 0.6."))
                .containsExactly("0.1", "0.2", "0.3", "0.6");
        assertThat(unbound("# All of it\n\nIt is 0.1.")).containsExactly("0.1");
        assertThat(unbound("<details><summary>Design</summary>\n\nIt is 0.1.\n\n</details>"))
                .containsExactly("0.1");
    }

    @Test
    void unclosedMarkupHidesNoNumber() {
        assertThat(unbound("<!--".repeat(20_000) + " 0.2 <!-- 0.3 -->")).containsExactly("0.2");
    }

    @Test
    void aSentenceThatNeverEndsIsQuotedInPart() {
        assertThat(check("It holds", "7 ".repeat(5_000), null))
                .filteredOn(remark -> remark.number() != null)
                .isNotEmpty()
                .allMatch(remark -> remark.number().sentence().length() <= 1_000);
    }

    @Test
    void aTextThatIsTooLongIsReadNoFurther() {
        assertThat(check("It holds", "0.2 ".repeat(30_000), null))
                .extracting(Remark::rule)
                .containsExactly(Rule.LENGTH);
    }

    @Test
    void aSummaryKeepsItsSubsections() {
        assertThat(
                        unbound(
                                "## Results\n\nGood.\n\n### Far\n\nOf 0.2.\n\n### Near\n\nOf 0.3.\n\n## Notes\n\n### More\n\nOf 0.4."))
                .containsExactly("0.2", "0.3");
    }

    @Test
    void aNextStepMayProposeAnotherCountButReportNothing() {
        assertThat(unbound(SOUND.replace(
                        "More seeds.", "Try 50 seeds, to get to 0.97 accuracy. Why did 7 seeds fall to 3 points?")))
                .containsExactly("0.97", "7", "3");
    }

    @Test
    void htmlIsReadAsItIsShown() {
        String html = """
                <style>.cr-12 { max-width: 760px }</style>
                <section id="tldr"><h2>TL;DR</h2><ul><li title="0.2">It is {{H1}},
                not 0.&#57;5.</li></ul></section>
                <figure id="figure"><svg><text>0.3</text></svg>
                <figcaption>At 0.4</figcaption></figure>
                <details id="design"><p>Of 0.6.</p></details>
                """;

        assertThat(check("It holds", html, null))
                .filteredOn(remark -> remark.rule().isError())
                .extracting(remark -> remark.line() + ": " + remark.number().sentence())
                .containsExactly("3: It is 0.812, not 0.95.", "5: At 0.4");
    }

    @Test
    void aTypedMarkIsNoBinding() {
        Filled filled = fill("Title", "\uE400 &#xE400; &#58368; {{H1}}");

        assertThat(Marks.plain(Marks.put(filled.text().bodyMd(), Part.BODY, filled.bindings()), filled.bindings()))
                .isEqualTo("\uFFFD \uFFFD \uFFFD 0.812");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            - **What I ran** One job.    | - One job.                                  | TLDR            | 1
            It is {{H1}}.                | It is high.                                 | TLDR            | 3
            One job.                     | One job.~  - nested                         | TLDR            | 2
            {{figure}} Dots are means.   | ### Figure~{{figure}}                       | FIGURE          | 7
            Few seeds.                   | Few seeds.~~{{figure}}                      | FIGURE          | 11
            Dots are means.              | Dots are $x$.                               | CAPTION         | 7
            A t interval fits means.     | Words.                                      | DESIGN          | 12
            No samples,                  | Nothing,                                    | SAMPLES         | 12
            LOW. Few seeds.              | LOW.                                        | CONFIDENCE_LINE | 9
            Confidence: LOW              | Confidence: MODERATE                        | CONFIDENCE_MISMATCH | 9
            </details>                   | </details>~~## Caveats                      | EXTRA_SECTION   | 22
            </details>                   | </details>~~## Reproducibility~- lr default | LOOSE_END       | 23
            </details>                   | </details>~~## Reproducibility~So. It ran.  | REPRODUCIBILITY | 23
            </details>                   | </details>~~<script></script>               | MARKUP          | 22
            <details id="design">        | <details id="design" open>                  | ORDER           | 12
            I wondered.                  | We wondered.                                | VOICE           | 1
            """)
    void eachRuleNamesItsLine(String sound, String broken, Rule rule, int line) {
        assertThat(check("It holds (LOW confidence)", SOUND.replace(sound, broken.replace('~', '\n')), Confidence.LOW))
                .extracting(remark -> remark.rule() + " " + remark.line())
                .containsExactly(rule + " " + line);
    }

    @ParameterizedTest
    @CsvSource({"1 1.1 0.9, false", "0.1 0.9 0.5, true", "1, true"})
    void highConfidenceNeedsADecidedPrimaryPrediction(String values, boolean refused) throws IOException {
        Files.writeString(folder.resolve("r.csv"), "accuracy\n" + values.replace(' ', '\n'));
        Checks.Facts facts = new Checks.Facts(
                new Settings(List.of(PLAN)), Evidence.evaluate(PLAN.predictions(), DataFile.under(folder)));

        assertThat(Checks.of(fill("It holds (HIGH confidence)", SOUND.replace("LOW", "HIGH")), null, facts))
                .extracting(Remark::rule)
                .isEqualTo(refused ? List.of(Rule.OVERCONFIDENCE) : List.of());
    }

    @ParameterizedTest
    @CsvSource({
        "'', 0.12345, 0.123",
        "2, 0.125, 0.13",
        "+1%, 0.12345, +12.3%",
        "+.1%, -0.5, -50.0%",
        ".2f, -0.001, -0.00",
        "0pp, 0.256, 26",
        "%, 0.07, 7.00%"
    })
    void formatsANumber(String format, double value, String shown) {
        assertThat(NumberFormat.parse(format).measure(value)).isEqualTo(shown);
    }

    private static List<String> unbound(String body) {
        return check("It holds", body, null).stream()
                .filter(remark -> remark.rule() == Rule.UNBOUND_NUMBER)
                .map(remark -> remark.number().text())
                .toList();
    }

    private static List<Remark> check(String title, String body, Confidence confidence) {
        return Checks.of(fill(title, body), confidence, new Checks.Facts(new Settings(List.of(PLAN)), measured()));
    }

    private static List<Finding> measured() {
        return List.of(new Finding(
                "H1",
                Map.of(),
                Verdict.SUPPORTED,
                0.812,
                0.7,
                0.9,
                12,
                0,
                null,
                null,
                0.95,
                List.of(),
                false,
                List.of(),
                List.of(),
                null,
                List.of()));
    }

    private static Filled fill(String title, String body) {
        return Filled.of(new Wording(title, "It holds.", body), placeholder -> switch (placeholder) {
            case Placeholder.Figure figure ->
                new Resolver.Resolved(
                        "95% intervals",
                        new Bound.Figure(
                                0,
                                "/figure.svg",
                                FigureRequest.parse(figure.arguments()).ownWords()));
            case Placeholder.Named named
            when named.name().equals("H1") ->
                new Resolver.Resolved(
                        "0.812", new Bound.Measure(Bound.Basis.SEALED, "", null, 0.812, Origin.of("", List.of())));
            default -> throw Refusal.invalid("No such placeholder.");
        });
    }
}
