package dev.sagan.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.results.FindingText;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

/** What every estimate must do alike, and where each of them has no answer. */
class EstimatesTest {
    private static final String ARMS = "by: arm, levels: [a, b], ";
    private static final String INTERACTION = ARMS + "estimate: interaction, across: size, acrossLevels: [1, 2]";
    private static final String REPORTED = "data: '**/*.json', estimate: reported, expect: '> 0.5', ";
    private static final List<String> HEADER = List.of("run", "arm", "size", "score", "step_count", "noise");

    @TempDir
    private Path directory;

    static Stream<String> everyEstimate() {
        return Stream.of(
                        "estimate: mean",
                        ARMS + "estimate: difference",
                        ARMS + "estimate: ratio",
                        INTERACTION,
                        "estimate: correlation, with: step_count, controlling: noise")
                .flatMap(estimate ->
                        Stream.of("cluster: run", "cluster: row, interval: bca").map(keys -> estimate + ", " + keys));
    }

    @ParameterizedTest
    @MethodSource("everyEstimate")
    void neitherTheOrderNorTheFormOfTheFilesChangesADigit(String keys) {
        List<List<String>> rows = rows();
        Finding clean = find(study().file("r.csv", csv(HEADER, rows, ",")), keys);
        Collections.shuffle(rows, new Random(2));
        String spreadsheet = "\uFEFFResults\r\n\r\n"
                + csv(List.of(" Run", "ARM", "Size", "Score ", "Step Count", "noise"), rows.subList(0, 40), ";")
                        .replace('.', ',')
                        .replace("\n", "\r\n");
        String lines = rows.subList(40, 60).stream()
                .map(row ->
                        "{\"run\": %s.0, \"arm\": \"%s\", \"size\": %s.0, \"score\": %s, \"step_count\": %s, \"noise\": %s, \"z\": NaN}\n"
                                .formatted(row.toArray()))
                .collect(Collectors.joining());
        Study saved = study().file("z.csv", spreadsheet.getBytes(StandardCharsets.UTF_16LE), Map.of())
                .file("m.jsonl.gz", Study.gzip(lines), Map.of())
                .file("a.tsv", csv(HEADER, rows.subList(60, rows.size()), "\t"));

        assertThat(clean.reason()).isNull();
        assertThat(find(saved, keys))
                .usingRecursiveComparison()
                .ignoringFields("files", "scatter", "arms.points")
                .isEqualTo(clean);
        assertThat(JsonMapper.shared().readValue(JsonMapper.shared().writeValueAsString(clean), Finding.class))
                .isEqualTo(clean);
    }

    /** A sealed plan must give the same digits on another machine, and after an upgrade. */
    @Test
    void theResamplesNeverChange() {
        Finding finding = find(
                study().file("r.csv", csv(HEADER, rows(), ",")),
                ARMS + "estimate: difference, cluster: run, interval: bca");

        assertThat(List.of(finding.low(), finding.high())).containsExactly(-0.614583333333, 2.75);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            arm,score¶a,1¶a,2¶b,-1¶b,1          | ratio       | arm=b is zero
            arm,score¶a,1¶a,2¶b,1¶b,3           | ratio       | cannot be told from zero
            arm,score¶a,2¶a,2¶b,1¶b,1           | ratio       | zero variance
            arm,score¶a,1¶a,2¶b,1¶b,3           | bootstrap   | 2 units with arm=a, and a bootstrap needs 20
            arm,size,score¶a,1,1¶b,1,2¶a,2,3    | interaction | no values with arm=b, size=2
            arm,size,score¶a,1,1¶b,3,2          | interaction | No row has size '2'; the values of size are 1, 3
            x,score¶1,1¶2,3¶3,2                 | correlation | 3 units, and an interval needs 4
            x,score¶1,1¶2,3¶3,4¶4,9             | correlation | The ranks match perfectly
            x,score¶1,1¶1,3¶1,4¶1,9             | correlation | Every unit has the same x
            x,score¶1,1¶NaN,3¶3,4¶4,2¶5,7       | correlation | r.csv line 3 has score '3', x 'NaN'
            x,score¶1,1¶big,3                   | correlation | line 3
            ex,score¶1,1                        | correlation | no column 'x'; its columns are ex, score
            x,z,score¶1,2,1¶2,4,3¶3,6,2         | partial     | `controlling` explain all
            """)
    void dataThatGiveNoAnswerSayWhy(String rows, String kind, String reason) {
        String keys = switch (kind) {
            case "ratio" -> ARMS + "estimate: ratio";
            case "bootstrap" -> ARMS + "estimate: difference, interval: bootstrap";
            case "interaction" -> INTERACTION;
            case "correlation" -> "estimate: correlation, with: x";
            default -> "estimate: correlation, with: x, controlling: z";
        };
        Finding finding = find(study().file("r.csv", rows.replace('¶', '\n')), keys + ", cluster: row");

        assertThat(finding.verdict()).isEqualTo(Verdict.UNINTERPRETABLE);
        assertThat(finding.reason()).contains(reason);
    }

    @Test
    void aRatioOfNegativeMeansIsThatOfTheirOpposites() {
        String rows = "run,arm,score\n1,a,-5\n2,a,-7\n3,a,-6.5\n1,b,-2\n2,b,-2.5\n3,b,-2.1\n";
        for (String cluster : List.of("run", "row")) {
            String keys = ARMS + "estimate: ratio, cluster: " + cluster;
            Finding positive = find(study().file("r.csv", rows.replace("-", "")), keys);
            Finding mixed = find(study().file("r.csv", rows.replace("a,-", "a,")), keys);

            assertThat(find(study().file("r.csv", rows), keys))
                    .extracting(Finding::low, Finding::high)
                    .containsExactly(positive.low(), positive.high());
            assertThat(mixed)
                    .extracting(Finding::low, Finding::high)
                    .containsExactly(-positive.high(), -positive.low());
        }
    }

    @Test
    void aBootstrapGivesNoIntervalWithoutVarianceOrWithoutBounds() {
        Study study = study().file("r.csv", "arm,score,n\na,12,30\nb,2,30\nc,0,30\n");
        String keys = "outOf: n, cluster: row, interval: bootstrap, ";

        assertThat(find(study, keys + "estimate: mean, where: {arm: c}").reason())
                .contains("zero variance");
        assertThat(find(study, keys + ARMS + "estimate: ratio").reason()).contains("no bounded interval");
    }

    @Test
    void tooManyUnitsToResampleGetTheFormulaAndSaySo() {
        Finding finding = find(
                study().file("r.csv", "score,n\n6000,20001\n"),
                "outOf: n, estimate: mean, cluster: row, interval: bca");

        assertThat(finding.method()).isEqualTo(Method.WILSON);
        assertThat(finding.verdict()).isEqualTo(Verdict.SUPPORTED);
    }

    @Test
    void aClusterThatLacksAnArmIsDroppedAndItsCellIsNamed() {
        List<List<String>> rows = rows();
        rows.removeFirst();
        Study study = study().file("r.csv", csv(HEADER, rows, ","));

        assertThat(find(study, INTERACTION + ", cluster: run").reason())
                .contains("run 0 has no row with arm=a, size=1 to pair with");
        Finding finding = find(
                study, INTERACTION + ", cluster: run, maxMissing: 1, cells: {run: [0, 1], arm: [a, b], size: [1, 2]}");
        assertThat(finding)
                .extracting(Finding::n, Finding::missing, Finding::reason)
                .containsExactly(23, 1, null);
        assertThat(finding.cells())
                .isEqualTo(new CellCount(8, 7, List.of(Map.of("run", "0", "arm", "a", "size", "1"))));
    }

    @Test
    void aReportedNumberIsJudgedByItsOwnIntervalOrAsAPoint() {
        Study study = study().file("fit.json", "{\"a/b\": {\"auc\": 0.6, \"ci\": [0.45, 0.7]}, \"loss\": NaN}");
        List<Finding> findings = study.findings(
                REPORTED + "pointer: /a~1b/auc",
                REPORTED + "pointer: /a~1b/auc, lowPointer: /a~1b/ci/0, highPointer: /a~1b/ci/1");

        assertThat(findings).extracting(Finding::verdict).containsExactly(Verdict.SUPPORTED, Verdict.INCONCLUSIVE);
        assertThat(FindingText.measurement(findings.getLast()))
                .isEqualTo("0.600 (interval 0.450 to 0.700, computed by the experiment's own code)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pointer: /aux                                        | `pointer` finds nothing at /aux; the keys there are auc, ci, loss, test
            pointer: /ci                                         | more than one value
            pointer: /test                                       | no number at /test; the keys there are f1
            pointer: /loss                                       | no finite number at /loss
            pointer: /auc, lowPointer: /ci/1, highPointer: /ci/0 | is not an interval around 0.600
            """)
    void aReportedNumberThatIsNotThereSaysWhatIs(String keys, String reason) {
        Study study =
                study().file("fit.json", "{\"auc\": 0.6, \"ci\": [0.45, 0.7], \"loss\": NaN, \"test\": {\"f1\": 1}}");

        assertThat(study.reason(REPORTED + keys)).contains("fit.json", reason);
    }

    @Test
    void aReportedNumberComesFromOneFile() {
        Study study = study().file("fit.json", "{\"auc\": 0.6}", Map.of("SEED", "1"))
                .file("fit.json", "{\"auc\": 0.4}", Map.of("SEED", "2"));

        assertThat(study.reason(REPORTED + "pointer: /auc")).contains("2 match");
        assertThat(study.finding(REPORTED + "pointer: /auc, where: {seed: 2}").estimate())
                .isEqualTo(0.4);
        assertThat(study.findings(REPORTED + "pointer: /auc, each: seed"))
                .extracting(Finding::verdict)
                .containsExactly(Verdict.SUPPORTED, Verdict.REFUTED);
    }

    private Study study() {
        return new Study(directory);
    }

    private static Finding find(Study study, String keys) {
        return study.finding("data: '*', value: score, expect: '> 0', " + keys);
    }

    /** 24 runs, each with all four arms. */
    private static List<List<String>> rows() {
        Random random = new Random(1);
        return IntStream.range(0, 96)
                .mapToObj(row -> Stream.of(
                                row / 4,
                                row % 2 == 0 ? "a" : "b",
                                1 + row / 2 % 2,
                                5 + random.nextInt(64) / 4.0,
                                random.nextInt(9),
                                random.nextInt(50))
                        .map(String::valueOf)
                        .toList())
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static String csv(List<String> header, List<List<String>> rows, String delimiter) {
        return Stream.concat(Stream.of(header), rows.stream())
                .map(row -> String.join(delimiter, row) + "\n")
                .collect(Collectors.joining());
    }
}
