package dev.sagan.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.evidence.table.DataException;
import dev.sagan.plans.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The promise is ten million rows in 512 MB. These are 100,000 rows in 16 MB, too little to keep an object for each. */
class LargeFilesTest {
    private static final int ROWS = 100_000;
    private static final String PLAN = """
            ```predictions
            - {id: H1, data: r.csv, value: y, expect: '> 0', cluster: row, interval: bca,
               estimate: interaction, by: arm, levels: [0, 1], across: size, acrossLevels: [0, 1]}
            - {id: H2, data: r.csv, value: y, expect: '> 0', cluster: run, interval: bootstrap, estimate: ratio, by: arm, levels: [0, 1]}
            - {id: H3, data: r.csv, value: y, expect: '> 0', cluster: row, estimate: correlation, with: run, controlling: size}
            ```
            """;

    @Test
    void rowsAreStreamed(@TempDir Path directory) throws IOException, InterruptedException {
        Random random = new Random(1);
        Stream<String> rows = IntStream.range(0, ROWS)
                .mapToObj(row -> row / 4 % 25 + "," + row % 2 + "," + row / 2 % 2 + "," + random.nextInt(1000));
        Files.write(
                directory.resolve("r.csv"),
                Stream.concat(Stream.of("run,arm,size,y"), rows).toList());
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

        Process process = new ProcessBuilder(
                        java,
                        "-Xmx16m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SmallHeap.class.getName(),
                        directory.toString())
                .redirectErrorStream(true)
                .start();
        List<String> output = process.inputReader().lines().toList();

        assertThat(output).endsWith("WELCH of 25000", "BOOTSTRAP of 25", "FISHER_Z of 100000");
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void moreClustersThanFitAreRefused() {
        String keys =
                "estimate: interaction, by: arm, levels: [a, b], across: size, acrossLevels: [c, d], cluster: item";

        assertThatThrownBy(() -> Simulation.run(
                        keys,
                        0,
                        1,
                        simulation -> IntStream.range(0, 150_001).forEach(item -> simulation.row(0, item, 1))))
                .isInstanceOf(DataException.class)
                .hasMessageStartingWith("`cluster` makes more than 150000 units");
    }

    static final class SmallHeap {
        private SmallHeap() {}

        public static void main(String[] arguments) {
            Evidence.evaluate(Plans.predictions(PLAN).predictions(), DataFile.under(Path.of(arguments[0])))
                    .forEach(finding -> System.out.println(
                            finding.low() == null ? finding.reason() : finding.method() + " of " + finding.n()));
        }
    }
}
