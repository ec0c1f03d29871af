package dev.sagan.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which rows of which files become a prediction's units. */
class PoolingTest {
    private static final String MEAN = "estimate: mean, expect: '> 0', ";
    private static final String DIFFERENCE = "estimate: difference, expect: '> 0', by: arm, cluster: seed, ";

    private Study study;

    @BeforeEach
    void start(@TempDir Path directory) {
        study = new Study(directory);
    }

    @Test
    void rowsAreAveragedPerClusterFirst() {
        study.file("a.csv", "seed,x\n1,1\n1,2\n1.0,3\n2,10\n");

        Finding finding = study.finding(MEAN + "data: a.csv, value: x, cluster: seed");

        assertThat(finding.estimate()).isEqualTo(6);
        assertThat(finding.arms().getFirst().points()).containsExactly(new Point("seed 1", 2), new Point("seed 2", 10));
    }

    @Test
    void countsArePooledWithinACluster() {
        study.file("a.csv", "seed,k,n\n1,1,10\n1,29,90\n2,5,10\n");

        assertThat(study.finding(MEAN + "data: a.csv, value: k, outOf: n, cluster: seed")
                        .estimate())
                .isEqualTo(0.4);
        assertThat(study.reason(MEAN + "data: a.csv, value: n, outOf: k, cluster: seed"))
                .startsWith("a.csv: line 2: n '10' out of k '1'");
    }

    @Test
    void jobsMatrixVariablesAndPathsGiveColumnsInAnyFileOrder() {
        study.file("runs/a.json", "{\"x\": 0.7}", Map.of("job", "train", "SEED", "1"))
                .file("runs/b.json", "{\"x\": 0.1}", Map.of("job", "train", "SEED", "1"))
                .file("runs/a.json", "{\"x\": 0.9, \"seed\": 2.0}", Map.of("job", "train", "SEED", "2"))
                .file("runs/b.json", "{\"x\": 0.2}", Map.of("job", "train", "SEED", "2"))
                .file("runs/b.json", "not even JSON", Map.of("job", "pilot"));
        String keys = DIFFERENCE + "data: 'runs/{arm}.json', value: x, levels: [a, b], where: {job: train}";

        Finding finding = study.finding(keys);

        assertThat(finding)
                .extracting(Finding::estimate, Finding::method, Finding::n)
                .containsExactly(0.65, Method.PAIRED_T, 2);
        assertThat(Evidence.evaluate(Study.predictions(keys), study.files().reversed()))
                .containsExactly(finding);
    }

    @Test
    void aGivenColumnThatDisagreesWithTheFileIsAnError() {
        study.file("a.csv", "seed,x\n42,1\n", Map.of("SEED", "2"));

        assertThat(study.reason(MEAN + "data: a.csv, value: x, cluster: row"))
                .startsWith("a.csv (SEED=2): line 2: SEED is '2' in the job but '42' in the file");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lr: 1e-4                 | 1.5
            lr: [0.0001, 0.01]       | 4
            lr: ">= 0.001"           | 7
            tuned: true              | 3
            tuned: false, lr: "< 1"  | 5.5
            name: "!= none"          | 4
            """)
    void filtersCompareValuesNotSpellings(String where, double mean) {
        study.file("a.csv", "lr,tuned,name,x\n0.0001,True,p,1\n1.0E-4,False,q,2\n0.001,TRUE,none,5\n0.01,false,r,9\n");

        assertThat(study.finding(MEAN + "data: a.csv, value: x, cluster: row, where: {" + where + "}")
                        .estimate())
                .isEqualTo(mean);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            data: b.csv, value: x, levels: [a, b]                    | No file matches b.csv; the files are a.csv, a.json.
            data: a.csv, value: y, levels: [a, b]                    | a.csv has no column 'y'; its columns are seed, arm, x.
            data: a.csv, value: x, levels: [a, c]                    | No row has arm 'c'; the values of arm are a, b.
            data: a.csv, value: x, levels: [a, b], where: {seed: 3}  | No row has seed '3'; the values of seed are 1, 2.
            data: a.csv, value: x, levels: [a, b], where: {seed: [1, 2, 4]} | No row has seed '4'; the values of seed are 1, 2.
            data: a.csv, value: x, levels: [a, b], where: {sead: 1}  | a.csv has no column 'sead'; its columns are seed, arm, x.
            data: a.json, value: x, levels: [a, b], rows: /out/rowz  | a.json: `rows` finds nothing at /out/rowz; the keys there are rows.
            data: a.json, value: x, levels: [a, b], rows: /out/rows  | a.json has no rows.
            """)
    void aMisspeltNameIsAnsweredWithWhatIsThere(String keys, String reason) {
        study.file("a.csv", "seed,arm,x\n1,a,1\n2,b,2\n").file("a.json", "{\"out\": {\"rows\": []}}");

        assertThat(study.reason(DIFFERENCE + keys)).isEqualTo(reason);
    }

    @Test
    void aLevelInAnotherLetterCaseIsNotSilentlyLeftOut() {
        study.file("a.csv", "seed,arm,x\n1,a,1\n2,b,2\n3,B,3\n");

        assertThat(study.reason(DIFFERENCE + "data: a.csv, value: x, levels: [a, b]"))
                .contains("line 4", "only in letter case");
    }

    @Test
    void aLargeArmCountsEveryRowAndKeepsTwoHundredSpreadPoints() {
        study.file(
                "a.csv",
                IntStream.rangeClosed(1, 20_000).mapToObj(i -> i + "\n").collect(Collectors.joining("", "x\n", "")));

        Arm arm = study.finding(MEAN + "data: a.csv, value: x, cluster: row")
                .arms()
                .getFirst();

        assertThat(arm).extracting(Arm::n, Arm::mean).containsExactly(20_000, 10_000.5);
        assertThat(arm.points())
                .hasSize(200)
                .filteredOn(point -> point.value() > 10_000)
                .hasSize(100);
    }
}
