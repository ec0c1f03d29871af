package dev.sagan.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

/**
 * Checks estimates and intervals against those of R 4.5.3 and boot 1.3-32, on data sets that come with R. ToothGrowth is from C. I. Bliss,
 * The Statistics of Bioassay (1952), after E. W. Crampton (1947); sleep from Cushny and Peebles (1905), as used by Student (1908); mtcars
 * from Henderson and Velleman (1981); CO2 from Potvin, Lechowicz and Tardif (1990); npk from Yates (1935); and iris from Anderson (1935).
 *
 * <p>In the R calls, oj and vc are ToothGrowth's lengths by supplement, and hi and lo are CO2's uptakes at 1000 and 95 mL/L.
 */
class PublishedResultsTest {
    private static final String TOOTH_GROWTH = """
            {"VC": {"0.5": [4.2, 11.5, 7.3, 5.8, 6.4, 10, 11.2, 11.2, 5.2, 7],
                    "1": [16.5, 16.5, 15.2, 17.3, 22.5, 17.3, 13.6, 14.5, 18.8, 15.5],
                    "2": [23.6, 18.5, 33.9, 25.5, 26.4, 32.5, 26.7, 21.5, 23.3, 29.5]},
             "OJ": {"0.5": [15.2, 21.5, 17.6, 9.7, 14.5, 10, 8.2, 9.4, 16.5, 9.7],
                    "1": [19.7, 23.3, 23.6, 26.4, 20, 25.2, 25.8, 21.2, 14.5, 27.3],
                    "2": [25.5, 26.4, 22.4, 24.5, 24.8, 30.9, 26.4, 27.3, 29.4, 23]}}
            """;
    private static final String SLEEP = """
            {"1": [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0],
             "2": [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]}
            """;
    private static final String JUICE =
            "data: teeth.json, rows: '/{supp}/{dose}', value: value, estimate: difference, by: supp, "
                    + "levels: [OJ, VC], cluster: row, ";
    private static final String DRUGS = "data: sleep.json, rows: '/{drug}/{patient}', value: value, cluster: patient, ";

    private static final String CARS = "data: mtcars.csv, cluster: row, expect: '> 0', ";
    private static final String PLANTS =
            "data: CO2.csv, value: uptake, by: conc, levels: [1000, 95], cluster: Plant, expect: '> 1', ";

    private Study study;

    @BeforeEach
    void storeData(@TempDir Path directory) {
        study = new Study(directory)
                .file("teeth.json", TOOTH_GROWTH)
                .file("sleep.json", SLEEP)
                .dataSet("mtcars.csv")
                .dataSet("CO2.csv")
                .dataSet("npk.csv");
    }

    // t.test(oj, vc)
    @Test
    void independentArmsGetWelchsInterval() {
        Finding finding = study.finding(JUICE + "expect: '> 0'");

        assertInterval(finding, 3.7, -0.1710156, 7.5710156);
        assertThat(finding.method()).isEqualTo(Method.WELCH);
        assertThat(finding.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(finding.n()).isEqualTo(30);
    }

    // t.test(len ~ supp, ToothGrowth, subset = dose == d)
    @Test
    void eachGivesOneVerdictAGroup() {
        List<Finding> findings = study.findings(JUICE + "each: [dose], expect: '> 0'");

        assertThat(findings)
                .extracting(Finding::group)
                .containsExactly(Map.of("dose", "0.5"), Map.of("dose", "1"), Map.of("dose", "2"));
        assertInterval(findings.get(0), 5.25, 1.719057, 8.780943);
        assertInterval(findings.get(1), 5.93, 2.802148, 9.057852);
        assertInterval(findings.get(2), -0.08, -3.79807, 3.63807);
        assertThat(findings)
                .extracting(Finding::verdict)
                .containsExactly(Verdict.SUPPORTED, Verdict.SUPPORTED, Verdict.INCONCLUSIVE);
    }

    // with(sleep, t.test(extra[group == 1], extra[group == 2], paired = TRUE))
    @Test
    void clustersWithBothArmsArePaired() {
        Finding finding = study.finding(DRUGS + "estimate: difference, by: drug, levels: [1, 2], expect: '> 0'");

        assertInterval(finding, -1.58, -2.4598858, -0.7001142);
        assertThat(finding.method()).isEqualTo(Method.PAIRED_T);
        assertThat(finding.verdict()).isEqualTo(Verdict.REFUTED);
    }

    // t.test(extra ~ group, sleep)
    @Test
    void pairingCanBeTurnedOff() {
        Finding finding =
                study.finding(DRUGS + "estimate: difference, by: drug, levels: [1, 2], paired: false, expect: '> 0'");

        assertInterval(finding, -1.58, -3.3654832, 0.2054832);
    }

    // with(sleep, t.test(extra[group == 1]))
    @Test
    void aMeanGetsTheOneSampleInterval() {
        assertInterval(
                study.finding(DRUGS + "where: {drug: 1}, estimate: mean, expect: '> 0'"), 0.75, -0.5297804, 2.0297804);
    }

    // t.test(oj, vc, conf.level = 0.9)
    @Test
    void equivalenceUsesTheNinetyPerCentInterval() {
        Finding finding = study.finding(JUICE + "expect: within 7");

        assertInterval(finding, 3.7, 0.4682687, 6.9317313);
        assertThat(finding.level()).isEqualTo(0.9);
        assertThat(finding.verdict()).isEqualTo(Verdict.SUPPORTED);
    }

    /** 81 of 263 is the first example in Newcombe, "Two-sided confidence intervals for the single proportion" (1998). */
    @Test
    void aProportionOfIndependentTrialsGetsWilsonsInterval() {
        study.file("rows.csv", "hit\n" + "True\n".repeat(81) + "False\n".repeat(182))
                .file("counts.csv", "hit,tries\n80,200\n1,63\n");

        List<Finding> findings = study.findings(
                "data: rows.csv, value: hit, estimate: mean, cluster: row, expect: '> 0.25'",
                "data: counts.csv, value: hit, outOf: tries, estimate: mean, cluster: row, expect: '> 0.25'");

        assertThat(findings).hasSize(2).allSatisfy(finding -> {
            assertThat(finding.method()).isEqualTo(Method.WILSON);
            assertThat(finding.n()).isEqualTo(263);
            assertThat(finding.low()).isCloseTo(0.2553, within(5e-5));
            assertThat(finding.high()).isCloseTo(0.3662, within(5e-5));
        });
    }

    // prop.test(sum(mtcars$am), 32, correct = FALSE)
    @Test
    void wilsonsIntervalIsRs() {
        assertInterval(study.finding(CARS + "estimate: mean, value: am"), 0.40625, 0.255196348, 0.577399751);
    }

    // a <- prop.test(0, 20, correct = FALSE)$conf.int; b <- prop.test(25, 500, correct = FALSE)$conf.int;
    // -0.05 + c(-(b[2] - 0.05), sqrt(a[2]^2 + (0.05 - b[1])^2))
    @Test
    void rareOutcomesInUnequalArmsGetNewcombesInterval() {
        String keys = "data: rare.csv, value: hit, outOf: n, by: arm, levels: [a, b], cluster: row, expect: '< 0', ";
        study.file("rare.csv", "arm,hit,n\na,0,20\nb,25,500\n");

        assertThat(study.findings(keys + "estimate: difference", keys + "estimate: difference, interval: bca"))
                .hasSize(2)
                .allSatisfy(finding -> {
                    assertInterval(finding, -0.05, -0.07276816, 0.11190839);
                    assertThat(finding.method()).isEqualTo(Method.NEWCOMBE);
                });
        assertThat(study.reason(keys + "estimate: ratio")).contains("would mislead");
    }

    // df <- t.test(oj, mean(oj) / mean(vc) * vc)$parameter; uniroot of abs(t.test(oj, r * vc)$statistic) - qt(0.975,
    // df) in r
    @Test
    void aRatioGetsFiellersInterval() {
        Finding finding = study.finding(JUICE.replace("difference", "ratio") + "expect: '> 1'");

        assertInterval(finding, 1.218117508, 0.990681068, 1.525907577);
        assertThat(finding.method()).isEqualTo(Method.FIELLER);
        assertThat(finding.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    }

    // uniroot of t.test(hi, r * lo, paired = TRUE)$p.value - 0.05 in r
    @Test
    void aRatioIsPairedToo() {
        Finding finding = study.finding(PLANTS + "estimate: ratio");

        assertInterval(finding, 2.73963290, 2.35870145, 3.12134220);
        assertThat(finding.paired()).isTrue();
    }

    // v <- sapply(arms, var) / 10; sum(sapply(arms, mean) * c(1, -1, -1, 1)) + c(-1, 1) * qt(0.975, sum(v)^2 / sum(v^2
    // / 9)) * sqrt(sum(v))
    @Test
    void anInteractionOfIndependentArmsGetsWelchsInterval() {
        Finding finding = study.finding(
                JUICE.replace("difference", "interaction") + "across: dose, acrossLevels: [0.5, 2], expect: '> 0'");

        assertInterval(finding, 5.33, 0.424458882, 10.235541118);
        assertThat(finding.arms()).extracting(Arm::label).containsExactly("OJ, 0.5", "VC, 0.5", "OJ, 2", "VC, 2");
        assertThat(finding.arms()).extracting(Arm::mean).containsExactly(13.23, 7.98, 26.06, 26.14);
        assertThat(finding.n()).isEqualTo(10);
    }

    // x <- xtabs(yield ~ block + N + K, npk); t.test(x[, 2, 2] - x[, 1, 2], x[, 2, 1] - x[, 1, 1], paired = TRUE)
    @Test
    void anInteractionWithinClustersIsPaired() {
        Finding finding =
                study.finding("data: npk.csv, value: yield, estimate: interaction, by: N, levels: [1, 0], across: K, "
                        + "acrossLevels: [1, 0], cluster: block, expect: '> 0'");

        assertInterval(finding, -4.7, -11.11204317, 1.71204317);
        assertThat(finding.method()).isEqualTo(Method.PAIRED_T);
    }

    // t.test((hi - lo)[quebec], (hi - lo)[!quebec])
    @Test
    void clustersThatHoldHalfOfAnInteractionArePairedWithinEachHalf() {
        List<Finding> findings = study.findings(
                PLANTS + "estimate: interaction, across: Type, acrossLevels: [Quebec, Mississippi]",
                "data: CO2.csv, value: uptake, estimate: interaction, by: Type, levels: [Quebec, Mississippi], across: conc, "
                        + "acrossLevels: [1000, 95], cluster: Plant, expect: '> 0'");

        assertThat(findings)
                .hasSize(2)
                .allSatisfy(finding -> assertInterval(finding, 13.21666667, 5.83780918, 20.59552415));
    }

    // r <- cor(mpg, hp, method = "spearman"); tanh(atanh(r) + c(-1, 1) * qnorm(0.975) * sqrt((1 + r^2 / 2) / (32 - 3)))
    @Test
    void aCorrelationIsSpearmansWithTiesAveraged() {
        Finding finding = study.finding(CARS + "estimate: correlation, value: mpg, with: hp");

        assertInterval(finding, -0.894664646, -0.954089728, -0.767474111);
        assertThat(finding.scatter()).hasSize(32).startsWith(new ScatterPoint("mtcars.csv line 2", 110, 21));
    }

    // On ranks, r <- cor(resid(lm(mpg ~ wt + cyl)), resid(lm(hp ~ wt + cyl))); then as above, with 32 - 3 - 2
    @Test
    void controlsArePartialledOutOfTheRanks() {
        assertInterval(
                study.finding(CARS + "estimate: correlation, value: mpg, with: hp, controlling: [wt, cyl]"),
                -0.470064854,
                -0.719997327,
                -0.112193404);
    }

    // set.seed(1); b <- boot(data, statistic, R = 200000), with strata = supp for two arms;
    // boot.ci(b, conf = 2 * pnorm(sqrt(n / (n - 1)) * qt(0.975, df)) - 1, type = c("perc", "bca"), L = empinf(type =
    // "jack", ...)),
    // where df is n - 1 or Welch's. The last column is sd(b$t). An end from 9,999 resamples has a Monte Carlo error of
    // about 0.03 of that.
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mean        | bootstrap | 122.969   | 172.281  | 11.895
            mean        | bca       | 124.438   | 174.243  | 11.895
            difference  | bootstrap | -0.243333 | 7.503333 | 1.9040
            difference  | bca       | -0.337648 | 7.423333 | 1.9040
            ratio       | bootstrap | 0.986851  | 1.520420 | 0.13045
            ratio       | bca       | 0.981587  | 1.512103 | 0.13045
            correlation | bootstrap | 0.117510  | 0.714784 | 0.14534
            correlation | bca       | 0.106452  | 0.709618 | 0.14534
            interaction | bootstrap | 0.506000  | 0.772000 | 0.066234
            interaction | bca       | 0.504000  | 0.770000 | 0.066234
            """)
    void bootstrapsAgreeWithinMonteCarloError(
            String estimate, String interval, double low, double high, double spread) {
        String keys = switch (estimate) {
            case "mean" -> CARS + "estimate: mean, value: hp";
            case "correlation" -> CARS + "estimate: correlation, value: mpg, with: qsec";
            case "interaction" ->
                "data: iris.csv, value: cm, estimate: interaction, by: part, levels: [Sepal, Petal], across: Species, "
                        + "acrossLevels: [versicolor, virginica], cluster: id, expect: '> 0'";
            default -> JUICE.replace("difference", estimate) + "expect: '> 0'";
        };
        Finding finding = study.dataSet("iris.csv").finding(keys + ", interval: " + interval);

        assertThat(finding.method().label()).isEqualTo(interval);
        assertThat(finding.low()).isCloseTo(low, within(0.1 * spread));
        assertThat(finding.high()).isCloseTo(high, within(0.1 * spread));
    }

    @Test
    void aFindingSurvivesBeingStoredAsJson() {
        Finding finding = study.findings(JUICE + "each: [dose], expect: '> 0'").getFirst();

        String json = JsonMapper.shared().writeValueAsString(finding);

        assertThat(json).contains("\"verdict\":\"supported\"");
        assertThat(JsonMapper.shared().readValue(json, Finding.class)).isEqualTo(finding);
    }

    private static void assertInterval(Finding finding, double estimate, double low, double high) {
        assertThat(finding.reason()).isNull();
        assertThat(finding.estimate()).isCloseTo(estimate, within(1e-8));
        assertThat(finding.low()).isCloseTo(low, within(1e-5));
        assertThat(finding.high()).isCloseTo(high, within(1e-5));
    }
}
