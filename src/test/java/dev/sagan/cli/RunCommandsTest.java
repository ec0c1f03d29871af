package dev.sagan.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sagan.cli.TestShell.Result;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.Sha256;
import dev.sagan.platform.Texts;
import dev.sagan.projects.GitRepository;
import dev.sagan.testing.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RunCommandsTest {
    private Path folder;
    private TestRepository repository;
    private TestShell shell;

    @BeforeEach
    void makeRepository(@TempDir Path scratch) {
        folder = scratch;
        repository = TestRepository.create(folder.resolve("my code"));
        shell = TestShell.onSharedServer(folder);
    }

    @Test
    void runTakesAPlanToItsOutputsAndLogs() throws IOException {
        writePlan("printf 'seed %s' $SEED; echo $SEED >seed.txt");
        String commit = repository.commit();
        repository.write("draft.py", "not committed");

        Result run = shell.run("run", "plan.md", "--repo", "my code", "--yes", "--json")
                .succeeded();

        JsonNode outcome = run.json();
        String number = outcome.path("number").asString();
        assertThat(outcome.propertyNames())
                .containsExactly("number", "status", "url", "commit", "seal", "outputs", "predictions");
        assertThat(outcome.path("commit").asString()).isEqualTo(commit);
        assertThat(outcome.at("/outputs/1").toString())
                .isEqualTo("{\"job\":\"train/1\",\"path\":\"seed.txt\",\"bytes\":2,\"sha256\":\"" + Sha256.of("8\n")
                        + "\"}");
        assertThat(run.err()).contains("2 jobs", "SEED: 7, 8", "will not run: draft.py", "sagan promote " + number);
        assertThat(shell.run("logs", number).succeeded().out()).isEqualTo("[train/0] seed 7\n[train/1] seed 8\n");
        assertThat(shell.run("logs", number, "--job", "train/1", "--json")
                        .json()
                        .at("/logs/0/text")
                        .asString())
                .isEqualTo("seed 8");

        shell.run("outputs", number, "--save", "saved").succeeded();
        shell.run("outputs", number, "--save", "saved").succeeded();
        assertThat(folder.resolve("saved/train/0/seed.txt")).hasContent("7");
        Files.writeString(folder.resolve("saved/train/0/seed.txt"), "my own notes");
        assertThat(shell.run("outputs", number, "--save", "saved").oneLine(1)).contains("is in the way");
        assertThat(shell.run("promote", number, "not-useful")
                        .json()
                        .at("/run/classification")
                        .asString())
                .isEqualTo("not_useful");
    }

    @Test
    void savedOutputsGiveTheRunsOwnVerdicts() throws IOException {
        Files.writeString(folder.resolve("plan.md"), """
                ## Goal
                Compare two rates.
                ```compute
                - {name: pilot, command: "mkdir out; echo '[7]' >out/score.json", outputs: out}
                - name: train
                  matrix: {RATE: [0, 2], SEED: [1, 2, 3]}
                  command: mkdir out; echo "[$((SEED * RATE + SEED))]" >out/score.json
                  outputs: out/score.json
                ```
                ```predictions
                - {id: H1, data: out/score.json, value: value, where: {job: train}, estimate: difference, by: RATE, levels: [2, 0],
                   cluster: SEED, expect: "> -5"}
                ```
                """);
        JsonNode run = shell.run("run", "plan.md", "--repo", "my code", "--yes", "--json")
                .succeeded()
                .json();
        shell.run("outputs", run.path("number").asString(), "--save", "saved").succeeded();

        JsonNode again = shell.run("evidence", "plan.md", "--data", "saved", "--json")
                .succeeded()
                .json();

        assertThat(again.at("/predictions/0/verdict").asString()).isEqualTo("supported");
        assertThat(again.path("predictions")).isEqualTo(run.path("predictions"));
    }

    @Test
    void runReportsWhatTheServerLacksWithThePlansOtherErrors() throws IOException {
        Files.writeString(folder.resolve("plan.md"), """
                ## Goal
                Try.
                ```compute
                command: "true"
                backend: cluster
                maxMinutes: soon
                inputs:
                  here: .
                  absent: nowhere.txt
                ```
                """);

        Result run = shell.run("run", "plan.md", "--repo", "my code", "--yes");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err())
                .containsSubsequence(
                        ":5: error: This server has no back end",
                        ":6: error: `maxMinutes`",
                        ":9: error: The input nowhere.txt",
                        "3 errors");
    }

    @Test
    void aTokenThatMayNotApproveIsToldWhatWaits() throws IOException {
        writePlan("echo $SEED >seed.txt");
        String script = shell.run("token", "create", "a weak script").out().strip();

        Result run =
                shell.with("SAGAN_API_TOKEN", script).run("run", "plan.md", "--repo", "my code", "--yes", "--json");

        String number = run.json().path("number").asString();
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.json().path("error").asString()).isEqualTo("approve_scope_required");
        assertThat(run.json().path("status").asString()).isEqualTo("plan_pending");
        assertThat(run.err())
                .contains("#" + number + " was proposed, and waits for approval", "sagan approve " + number);
        assertThat(shell.run("reject", number).succeeded().err())
                .containsSubsequence("sagan revise " + number, "sagan start " + number);
    }

    @Test
    void aBlockedRunGivesTheCauseTheLogAndTheWayOn() throws IOException {
        Path fixed = folder.resolve("fixed");
        writePlan("test -e " + Texts.shellWord(fixed.toString())
                + " || { echo out of memory; exit 3; }; echo $SEED >seed.txt");

        Result run = shell.run("run", "plan.md", "--repo", "my code", "--yes", "--json");

        String number = run.json().path("number").asString();
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.json().path("status").asString()).isEqualTo("blocked");
        assertThat(run.err()).contains("code 3", "| out of memory", "sagan retry " + number);
        assertThat(shell.run("inbox").out()).contains("sagan retry " + number);
        Files.createFile(fixed);
        assertThat(status("retry", number, "--follow")).isEqualTo("awaiting_promotion");
    }

    @Test
    void nothingIsApprovedWithoutAYes() throws IOException {
        writePlan("echo $SEED >seed.txt");

        Result piped = shell.piping("y\n").run("run", "plan.md", "--repo", "my code", "--json");
        String number = piped.json().path("number").asString();

        assertThat(piped.exitCode()).isEqualTo(1);
        assertThat(piped.err()).contains("Nothing was approved", "sagan approve " + number);
        assertThat(shell.answering("\n").run("approve", number).exitCode()).isEqualTo(1);
        assertThat(shell.run("approve", number, "--seal", "0000000").err()).contains("changed after you read it");
        String script = shell.run("token", "create", "a script").out().strip();
        assertThat(shell.with("SAGAN_API_TOKEN", script).run("approve", number).err())
                .contains("approve scope");
        assertThat(shell.run("view", number).json().at("/experiment/status").asString())
                .isEqualTo("plan_pending");
    }

    @Test
    void theOwnerDefersRejectsRevisesPausesAndCancels() throws IOException {
        writePlan("echo started; sleep 600");
        String number = shell.run("run", "plan.md", "--repo", "my code", "--detach", "--json")
                .succeeded()
                .json()
                .path("number")
                .asString();

        assertThat(status("defer", number)).isEqualTo("on_hold");
        assertThat(status("resume", number)).isEqualTo("plan_pending");
        assertThat(status("reject", number, "--note", "@not-a-file")).isEqualTo("planning");
        shell.answering("yes\n").run("revise", number, "--detach").succeeded();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> shell.run("logs", number).out().contains("started"));
        assertThat(status("pause", number)).isEqualTo("on_hold");
        assertThat(shell.run("logs", "-f", number).succeeded().out()).contains("started");
        assertThat(status("cancel", number)).isEqualTo("cancelled");
        assertThat(shell.run("retry", number).oneLine(1)).contains("is cancelled, so it cannot be retried");
    }

    @Test
    void theDemosRepositoryIsTheExampleCommittedOnce() throws IOException {
        SaganHome home = new SaganHome(folder.resolve("a home"));

        GitRepository demo = GitRepository.at(DemoRepository.in(home));

        String commit = demo.commit("HEAD");
        assertThat(demo.read(commit, "src/Train.java"))
                .contains(Files.readString(Path.of("examples/marker-leakage/src/Train.java")));
        assertThat(demo.uncommittedChanges()).isEmpty();
        assertThat(GitRepository.at(DemoRepository.in(home)).commit("HEAD")).isEqualTo(commit);
    }

    private String status(String... command) {
        String[] asJson = Stream.concat(Stream.of("--json"), Stream.of(command)).toArray(String[]::new);
        return shell.run(asJson).succeeded().json().path("status").asString();
    }

    private void writePlan(String command) throws IOException {
        Files.writeString(folder.resolve("plan.md"), """
                ## Goal

                Try two seeds.

                ```compute
                name: train
                matrix: {SEED: [7, 8]}
                command: |
                  %s
                outputs: [seed.txt]
                ```
                """.formatted(command));
    }
}
