package dev.sagan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.cli.TestShell.Result;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.Sha256;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What a finished run says of itself: its audit, its reproducibility section, its bundle and its rerun. */
class EvidenceCommandsSystem {
    // Each arm installs its own version of a package, and one planned seed never comes.
    private static final String PLAN = """
            ## Goal
            Compare two rates.
            ```compute
            - name: train
              matrix: {RATE: [1, 2]}
              inputs: {start: start.txt}
              env: {PYTHONPATH: site}
              command: mkdir -p "site/Made_Up-$RATE.0.dist-info"; python3 train.py --config rates.yaml >scores.csv; echo $$ >process.txt
              outputs: [scores.csv, process.txt]
            - {name: more, when: H2, command: "echo more >more.txt", outputs: more.txt}
            ```
            ```predictions
            - {id: H1, data: scores.csv, value: score, estimate: difference, by: RATE, levels: [2, 1], cluster: seed, expect: "> 0",
               cells: {seed: [1, 2, 3, 4]}, maxMissing: 1}
            - {id: H2, data: scores.csv, value: score, estimate: mean, cluster: seed, expect: "< 0"}
            - {id: H3, data: scores.csv, value: score, estimate: mean, cluster: seed, expect: "> 0", requires: H2}
            ```
            """;

    @TempDir
    static Path folder;

    private static TestShell shell;
    private static TestRepository repository;
    private static Result run;
    private static String number;

    @BeforeAll
    static void runThePlan() throws IOException {
        repository = TestRepository.create(folder.resolve("repo"));
        repository.write("start.txt", "10").write("train.py", """
                import os
                start = int(open(os.environ["SAGAN_INPUTS"] + "/start").read())
                print("seed,score")
                for seed in (1, 2, 3):
                    print(seed, (start + seed) * int(os.environ["RATE"]), sep=",")
                """).commit();
        Files.writeString(folder.resolve("plan.md"), PLAN);
        shell = TestShell.onSharedServer(folder);
        run = shell.run("run", "plan.md", "--repo", "repo", "--yes").succeeded();
        number = run.out().replaceFirst("(?s).*#(\\d+) is awaiting.*", "$1");
    }

    @Test
    void whatDepartedFromThePlanOrDiffersBetweenArmsIsFlagged() {
        assertThat(run.out())
                .contains(
                        "2 of 3 planned jobs finished. 2 of 3 predictions were tested",
                        "Job more was skipped: H2 is refuted.",
                        "H1: 3 of 4 planned cells have rows",
                        "differ in Python packages: made-up 1.0 in train/0 (RATE=1); made-up 2.0 in train/1 (RATE=2). This goes with RATE");
    }

    @Test
    void theReproducibilitySectionWritesItself() {
        String result = shell.run("view", number).json().path("cleanResultId").asString();

        JsonNode block = TestClient.owner()
                .get("/api/clean-results/" + result + "/reproducibility")
                .ok()
                .path("run");

        assertThat(block.at("/inputs/0/sha256").asString()).isEqualTo(Sha256.of("10"));
        assertThat(block.path("outputs").findValues("predictions").toString()).contains("[\"H1\",\"H2\",\"H3\"]", "[]");
        assertThat(block.at("/compute/settings").findValuesAsString("made-up")).containsExactly("1.0", "2.0");
        assertThat(block.at("/code/commands")).hasSize(1);
        assertThat(block.at("/code/commands/0").toString())
                .contains("\"scripts\":[\"train.py\"]", "\"configs\":[\"rates.yaml\"]", "\"RATE\":[\"1\",\"2\"]");
    }

    @Test
    void aBundleIsCheckedWithNoServerAndNamesWhatWasChanged() throws IOException {
        shell.run("bundle", number, "-o", "b.zip").succeeded();
        TestShell offline = TestShell.onHome(folder, folder.resolve("no home"));
        Path unpacked = unpack(folder.resolve("b.zip"));

        assertThat(shell.run("bundle", number, "-o", "b.zip").oneLine(1)).contains("is in the way");
        assertThat(offline.run("evidence", "b.zip").succeeded().out()).contains("all match");
        try (ZipFile zip = ZipFile.builder().setPath(folder.resolve("b.zip")).get()) {
            assertThat(Collections.list(zip.getEntries()))
                    .as("unzip garbles the names of other platforms")
                    .extracting(ZipArchiveEntry::getPlatform)
                    .containsOnly(ZipArchiveEntry.PLATFORM_UNIX);
        }
        JsonNode whole = offline.run("evidence", unpacked.toString(), "--json")
                .succeeded()
                .json();
        assertThat(whole.at("/predictions/0/estimate").asDouble()).isEqualTo(12);
        assertThat(offline.run("evidence", unpacked + "/plan.md", "--data", unpacked + "/data", "--json")
                        .json()
                        .path("predictions"))
                .isEqualTo(whole.path("predictions"));

        assertThat(mismatchesAfter(unpacked, "data/train/1/scores.csv", "1,22", "1,23"))
                .contains("file data/train/1/scores.csv", "verdict H1");
        assertThat(mismatchesAfter(unpacked, "plan.md", "two rates", "rates")).containsExactly("plan plan.md");
        assertThat(mismatchesAfter(unpacked, "seal.json", "0.95", "0.5")).containsExactly("seal seal.json");
        assertThat(mismatchesAfter(unpacked, "bundle.json", "\"refuted\"", "\"supported\""))
                .containsExactly("verdict H2");
        assertThat(mismatchesAfter(unpacked, "bundle.json", "\"H3\"", "\"H2\""))
                .containsExactly("verdict H2", "verdict H3");
        assertThat(checkAfter(unpacked, "bundle.json", "12.0", "12.0001")
                        .json()
                        .at("/mismatches/0/message")
                        .asString())
                .contains("Published: supported, 12.0001", "From the data: supported, 12.0000");
        assertThat(checkAfter(unpacked, "bundle.json", "\"H3\"", "null").toString())
                .contains("bundle.json is damaged");
        assertThat(mismatchesAfter(unpacked, "bundle.json", "process.txt", "../../../../plan.md"))
                .contains("file data/train/0/process.txt", "file data/train/0/../../../../plan.md");
        Files.write(folder.resolve("cut.zip"), Arrays.copyOf(Files.readAllBytes(folder.resolve("b.zip")), 900));
        assertThat(offline.run("evidence", "cut.zip").oneLine(1)).contains("is not a whole zip file");
        assertThat(offline.run("evidence", "plan.md").exitCode()).isEqualTo(2);
        assertThat(folder.resolve("no home")).doesNotExist();
    }

    @Test
    void aRerunRepeatsTheSealedCommitAndInputsAfterANewApproval() {
        JsonNode before = shell.run("view", number).json();
        repository
                .write("train.py", "raise SystemExit(1)")
                .write("start.txt", "99")
                .commit();

        JsonNode waiting = shell.run("rerun", number, "--json").json();
        Result rerun = shell.run("rerun", number, "--yes").succeeded();

        assertThat(waiting.path("status").asString()).isEqualTo("plan_pending");
        assertThat(rerun.out())
                .contains(
                        "#" + waiting.path("number") + " is a rerun of #" + number,
                        "The same verdict in 3 of 3; the same bytes in 2 of 4 outputs.");
        JsonNode comparison =
                shell.run("compare", number, "--json").succeeded().json().at("/comparisons/0");
        assertThat(comparison.at("/predictions/0/again/n").asInt()).isEqualTo(3);
        assertThat(comparison.at("/outputs/0/path").asString()).isEqualTo("process.txt");
        assertThat(comparison.path("differences")).isEmpty();
        JsonNode after = shell.run("view", number).json();
        assertThat(after.path("cleanResultId")).isEqualTo(before.path("cleanResultId"));
        assertThat(after.at("/experiment/status").asString()).isEqualTo("awaiting_promotion");
    }

    private static Result checkAfter(Path bundle, String name, String old, String replacement) throws IOException {
        String text = Files.readString(bundle.resolve(name));
        assertThat(text).contains(old);
        Files.writeString(bundle.resolve(name), text.replace(old, replacement));
        Result check = shell.run("evidence", bundle.toString(), "--json");
        Files.writeString(bundle.resolve(name), text);
        assertThat(check.exitCode()).isEqualTo(1);
        return check;
    }

    private static List<String> mismatchesAfter(Path bundle, String name, String old, String replacement)
            throws IOException {
        return checkAfter(bundle, name, old, replacement)
                .json()
                .path("mismatches")
                .valueStream()
                .map(mismatch -> mismatch.path("kind").asString() + " "
                        + mismatch.path("subject").asString())
                .toList();
    }

    /** Also sees that no file names a folder of this machine. */
    private static Path unpack(Path file) throws IOException {
        Path target = folder.resolve("unpacked");
        try (FileSystem zip = FileSystems.newFileSystem(file);
                Stream<Path> entries = Files.walk(zip.getPath("/"))) {
            for (Path entry : entries.filter(Files::isRegularFile).toList()) {
                Path copy =
                        target.resolve(entry.subpath(1, entry.getNameCount()).toString());
                Files.createDirectories(copy.getParent());
                Files.copy(entry, copy);
                assertThat(Files.readString(copy))
                        .doesNotContain(
                                folder.toString(),
                                TestServer.service(SaganHome.class).root().toString());
            }
        }
        return target;
    }
}
