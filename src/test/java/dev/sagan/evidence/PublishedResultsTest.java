package dev.sagan.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/**
 * Checks the intervals against those that R prints for two of its data sets. ToothGrowth is from C. I. Bliss, The Statistics of
 * Bioassay (1952), after E. W. Crampton (1947). sleep is from Cushny and Peebles (1905), as used by Student (1908).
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

    private Study study;

    @BeforeEach
    void storeData(@TempDir Path directory) {
        study = new Study(directory).file("teeth.json", TOOTH_GROWTH).file("sleep.json", SLEEP);
    }

    @Test
    void independentArmsGetWelchsInterval() {
        Finding finding = study.finding(JUICE + "expect: '> 0'");

        assertInterval(finding, 3.7, -0.1710156, 7.5710156);
        assertThat(finding.method()).isEqualTo(Method.WELCH);
        assertThat(finding.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(finding.n()).isEqualTo(30);
    }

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

    @Test
    void clustersWithBothArmsArePaired() {
        Finding finding = study.finding(DRUGS + "estimate: difference, by: drug, levels: [1, 2], expect: '> 0'");

        assertInterval(finding, -1.58, -2.4598858, -0.7001142);
        assertThat(finding.method()).isEqualTo(Method.PAIRED_T);
        assertThat(finding.verdict()).isEqualTo(Verdict.REFUTED);
    }

    @Test
    void pairingCanBeTurnedOff() {
        Finding finding =
                study.finding(DRUGS + "estimate: difference, by: drug, levels: [1, 2], paired: false, expect: '> 0'");

        assertInterval(finding, -1.58, -3.3654832, 0.2054832);
    }

    @Test
    void aMeanGetsTheOneSampleInterval() {
        assertInterval(
                study.finding(DRUGS + "where: {drug: 1}, estimate: mean, expect: '> 0'"), 0.75, -0.5297804, 2.0297804);
    }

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

    @Test
    void aFindingSurvivesBeingStoredAsJson() {
        Finding finding = study.findings(JUICE + "each: [dose], expect: '> 0'").getFirst();

        String json = JsonMapper.shared().writeValueAsString(finding);

        assertThat(json).contains("\"verdict\":\"supported\"");
        assertThat(JsonMapper.shared().readValue(json, Finding.class)).isEqualTo(finding);
    }

    private static void assertInterval(Finding finding, double estimate, double low, double high) {
        assertThat(finding.reason()).isNull();
        assertThat(finding.estimate()).isCloseTo(estimate, within(1e-9));
        assertThat(finding.low()).isCloseTo(low, within(1e-5));
        assertThat(finding.high()).isCloseTo(high, within(1e-5));
    }
}
