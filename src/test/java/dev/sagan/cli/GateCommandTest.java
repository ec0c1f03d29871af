package dev.sagan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.cli.TestShell.Result;
import dev.sagan.compute.Job;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Status;
import dev.sagan.inbox.Inbox;
import dev.sagan.plans.Prediction;
import dev.sagan.results.CleanResults;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class GateCommandTest {
    private static final String PLAN = """
            ## Goal
            Spend only on what a pilot shows to work.
            ```compute
            - {name: pilot, command: "echo '[5, 6, 7]' >score.json", outputs: score.json, estimatedApiUsd: 1}
            - {name: main, when: %s, command: "echo '[8, 9, 10]' >score.json", outputs: score.json, estimatedApiUsd: 40}
            - {name: plot, needs: main, command: "echo drawn >plot.txt", outputs: plot.txt, estimatedApiUsd: 2}
            %s
            ```
            ```predictions
            - {id: G1, data: score.json, where: {job: pilot}, value: value, estimate: mean, cluster: row, expect: "> %d"}
            - {id: H1, data: score.json, where: {job: main}, value: value, estimate: mean, cluster: row, expect: "> 0"}
            ```
            """;

    @TempDir
    Path folder;

    private TestRepository repository;
    private TestShell shell;

    @BeforeEach
    void makeRepository() {
        repository = TestRepository.create(folder.resolve("repo"));
        shell = TestShell.onSharedServer(folder);
    }

    private Result run(String when, int floor) throws IOException {
        Files.writeString(folder.resolve("plan.md"), PLAN.formatted(when, "", floor));
        return shell.run("run", "plan.md", "--repo", "repo", "--yes", "--json").succeeded();
    }

    @Test
    void aFailedPilotSkipsTheRestAndStillYieldsAWriteUp() throws IOException {
        Result run = run("G1", 100);

        JsonNode outcome = run.json();
        Experiment experiment = TestServer.service(Experiments.class)
                .byNumber(outcome.path("number").asInt());
        assertThat(run.err())
                .contains(
                        "Runs only if G1 is supported. About $1.00 is spent before", "holds back $42.00 (main, plot)");
        assertThat(experiment.status()).isEqualTo(Status.AWAITING_PROMOTION);
        assertThat(Lab.jobs(experiment)).extracting(Job::label).containsExactly("pilot");
        assertThat(Lab.report(experiment).primary()).map(Prediction::id).contains("H1");
        assertThat(outcome.at("/predictions/1/reason").asString())
                .isEqualTo("Its data were skipped: job main did not run, as G1 is refuted.");
        assertThat(TestServer.service(CleanResults.class)
                        .ofExperiment(experiment.id())
                        .getFirst()
                        .text()
                        .bodyMd())
                .contains("Job main was skipped: G1 is refuted.", "Job plot was skipped: it needs main");
    }

    @Test
    void theOwnerSeesTheVerdictsAndTheCostAndOnlyTheOwnerAnswers() throws IOException {
        JsonNode waiting = run("[G1, owner]", 0).json();
        String number = waiting.path("number").asString();

        assertThat(waiting.path("status").asString()).isEqualTo("gate_pending");
        assertThat(shell.run("inbox").out()).contains("Should main run? So far: G1 supported.", "sagan gate " + number);
        assertThat(shell.run("gate", number).succeeded().out())
                .contains("main, plot for about $42.00", "estimate 6")
                .doesNotContain("H1");
        String route = "/api/runs/"
                + shell.run("gate", number, "--json").json().path("runId").asString() + "/gates/main";
        assertThat(TestClient.withoutApproveScope()
                        .post(route, Map.of("goAhead", true))
                        .refusal())
                .isEqualTo("403 approve_scope_required");
        assertThat(TestClient.owner().post(route, Map.of()).refusal()).isEqualTo("400 invalid_input");
        shell.run("pause", number).succeeded();
        assertThat(TestClient.owner().post(route, Map.of("goAhead", true)).refusal())
                .isEqualTo("409 gate_not_waiting");
        shell.run("resume", number).succeeded();

        JsonNode done = shell.run("gate", number, "--go", "--follow", "--json")
                .succeeded()
                .json();

        assertThat(done.path("outputs")).hasSize(3);
        assertThat(done.at("/predictions/1/verdict").asString()).isEqualTo("supported");
        assertThat(TestClient.owner().post(route, Map.of("goAhead", false)).refusal())
                .isEqualTo("409 gate_not_waiting");
    }

    @Test
    void theOwnerMaySkipWhileOtherJobsGoOn() throws IOException {
        Path go = folder.resolve("go");
        String aside = "- {name: aside, command: \"until [ -e '" + go + "' ]; do sleep 0.1; done\"}";
        Experiment experiment = Lab.approve(Lab.propose(PLAN.formatted("owner", aside, 0), repository));
        String number = String.valueOf(experiment.number());
        Lab.until(() -> TestServer.service(Inbox.class).items().stream()
                .anyMatch(item -> item.experiment().id().equals(experiment.id())));
        assertThat(Lab.current(experiment).isBeingWorkedOn()).isTrue();

        shell.run("gate", number, "--skip", "--note", "too dear").succeeded();
        Files.createFile(go);

        assertThat(Lab.settled(experiment).status()).isEqualTo(Status.AWAITING_PROMOTION);
        assertThat(Lab.jobs(experiment)).extracting(Job::label).containsExactlyInAnyOrder("pilot", "aside");
        assertThat(shell.run("gate", number).out())
                .contains("main: skipped, as the owner chose to skip main (too dear).");
    }
}
