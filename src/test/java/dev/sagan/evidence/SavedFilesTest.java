package dev.sagan.evidence;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** However a table was saved, it gives the clean file's answer or a reason that says where and why not. */
class SavedFilesTest {
    private static final String CLEAN = """
            seed,arm,test_score
            1,café,0.5
            2,café,1.125
            1,tea,0.25
            2,tea,0.5
            """;
    private static final String LINES = """
            {"seed": 1, "arm": "café", "test_score": 0.5, "loss": NaN}
            {"seed": 2.0, "arm": "caf\\u00e9", "test_score": "1.125", "loss": -Infinity}
            {"arm": "tea", "seed": "1", "test_score": 2.5e-1, "tags": [1, {}]}
            {"seed": 2, "arm": "tea", "Test Score": 0.5}
            """;
    private static final String COMPARISON =
            "data: 'out/*', value: test_score, estimate: difference, by: arm, levels: [café, tea], cluster: seed, expect: '> 0'";
    private static final String MEAN =
            "data: 'out/*', value: x, estimate: mean, cluster: row, interval: none, expect: '> 0'";

    @TempDir
    private Path directory;

    static Stream<Arguments> sameTable() {
        String semicolons = CLEAN.replace(',', ';');
        return Stream.of(
                saved("BOM and CRLF", "a.csv", "\uFEFF" + CLEAN.replace("\n", "\r\n")),
                argumentSet("UTF-16", "a.csv", CLEAN.getBytes(UTF_16)),
                argumentSet("UTF-16 without a BOM", "a.jsonl", LINES.getBytes(UTF_16LE)),
                argumentSet("Windows-1252", "a.csv", CLEAN.getBytes(Charset.forName("windows-1252"))),
                argumentSet("gzip", "a.csv.gz", Study.gzip(CLEAN)),
                saved("tabs", "a.tsv", CLEAN.replace(',', '\t')),
                saved("tabs named CSV", "a.csv", CLEAN.replace(',', '\t')),
                saved("declared delimiter", "a.csv", "sep=;\n" + semicolons),
                saved("decimal commas", "a.csv", semicolons.replace('.', ',')),
                saved(
                        "decimal commas with exponents",
                        "a.csv",
                        semicolons
                                .replace("0.5", "5,000E-01")
                                .replace("0.25", "2,500E-01")
                                .replace("1.125", "1,125E+00")),
                saved("quoted decimal commas", "a.csv", CLEAN.replaceAll("(\\d)\\.(\\d+)", "\"$1,$2\"")),
                saved("titles", "a.csv", "Taste test, May\nExported:,2026\n\n" + CLEAN),
                saved("padded title", "a.csv", "Taste test,,\n,,\n" + CLEAN),
                saved("title as wide as the table", "a.csv", "Taste test, by seed, final\n" + CLEAN),
                saved("blank rows", "a.csv", CLEAN.replace("\n", "\n\n,,\n")),
                saved("spaces and capitals", "a.csv", CLEAN.replace(",", " , ").replace("test_score", "Test Score")),
                saved("index column", "a.csv", "," + CLEAN.replaceAll("\n(?=.)", "\n7,")),
                saved("trailing delimiters", "a.csv", CLEAN.replace("5\n", "5,\n")),
                saved("repeated header", "a.csv", CLEAN.replace("1,tea", "seed,arm,test_score\n1,tea")),
                saved("seeds as floats", "a.csv", CLEAN.replace(",tea", ".0,tea")),
                saved("JSON Lines", "a.jsonl", LINES),
                saved("JSON Lines named JSON", "a.json", LINES),
                saved("JSON array", "a.json", "[" + LINES.strip().replace("\n", ",") + "]"));
    }

    @ParameterizedTest
    @MethodSource("sameTable")
    void givesTheCleanFilesAnswer(String name, byte[] bytes) {
        Finding clean = new Study(directory)
                .file("out/" + name.replaceFirst("\\..*", ".csv"), CLEAN)
                .finding(COMPARISON);
        Study study = new Study(directory).file("out/" + name, bytes, Map.of());

        assertThat(clean.estimate()).isEqualTo(0.4375);
        assertThat(study.finding(COMPARISON))
                .usingRecursiveComparison()
                .ignoringFields("files", "arms.points.unit")
                .isEqualTo(clean);
        assertThat(OutputFiles.problem(name, study.files().getFirst().content()))
                .isEmpty();
    }

    static Stream<Arguments> doubtful() {
        return Stream.of(
                argumentSet(
                        "comma",
                        "a.csv",
                        "id;x\n1;1,234\n",
                        "line 2: x: '1,234' could have a decimal mark or a thousands separator"),
                argumentSet("per cent", "a.csv", "id,x\n1,2\n2,12%\n", "line 3: x: '12%' is not a number"),
                argumentSet("Java literal", "a.csv", "id,x\n1,2d\n", "line 2: x: '2d' is not a number"),
                argumentSet("twin columns", "a.csv", "x,x\n1,2\n", "line 1: more than one column is named 'x'"),
                argumentSet("total", "a.csv", "id,x\n1,2\n2,3\nTotal,5\n", "line 4: 'Total' looks like a summary"),
                argumentSet("list", "a.json", "{\n\"x\": [1, 2]}", "line 2: 'x' holds a list"),
                argumentSet("other format", "a.parquet", "PAR1", "only CSV, TSV, JSON and JSON Lines"));
    }

    @ParameterizedTest
    @MethodSource("doubtful")
    void namesFileLineAndCauseRatherThanGuess(String name, String text, String reason) {
        assertThat(new Study(directory).file("out/" + name, text).reason(MEAN))
                .startsWith("out/" + name + ": " + reason);
    }

    @Test
    void otherNumbersInTheColumnSettleADoubtfulOne() {
        assertThat(mean("id;x\n1;1,250\n2;0,75\n")).isEqualTo(1);
        assertThat(mean("id;x\n1;1.250\n2;0,5\n")).isEqualTo(625.25);
        assertThat(mean("id,x\n1,\"1,250\"\n2,0.5\n")).isEqualTo(625.25);
        assertThat(mean("id,x\n1,1.250\n2,1.750\n")).isEqualTo(1.5);
        assertThat(mean("x\n1,5\n0,5\n")).isEqualTo(1);
    }

    @Test
    void nestedKeysAreColumnsByDottedPath() {
        Study study = new Study(directory).file("out/a.json", "{\"eval\": {\"top\": [{\"x\": 3}, {\"x\": 4}]}}");

        assertThat(study.finding(MEAN.replace("value: x", "value: eval.top.1.x"))
                        .estimate())
                .isEqualTo(4);
    }

    private Double mean(String csv) {
        return new Study(directory).file("out/a.csv", csv).finding(MEAN).estimate();
    }

    private static Arguments saved(String how, String name, String text) {
        return argumentSet(how, name, text.getBytes(UTF_8));
    }
}
