package dev.sagan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.cli.TestShell.Result;
import dev.sagan.experiments.FollowUps;
import dev.sagan.mcp.ToolClient;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The flags of a run whose arms get different GPUs, through the real wrapper. A script stands in for nvidia-smi. */
class RunAuditSystem {
    private static final String NVIDIA_SMI = """
            #!/bin/sh
            case $* in *--id=1) ;; *) echo 'NVIDIA H100 80GB HBM3, 550.54' ;; esac
            case $* in *--id=0) ;; *) echo 'NVIDIA L4, 535.10' ;; esac
            """;
    private static final String PLAN = """
            ## Goal
            Compare two rare rates.
            ```compute
            matrix: [{ARM: a, TRIALS: 30, CUDA_VISIBLE_DEVICES: 0}, {ARM: b, TRIALS: 300, CUDA_VISIBLE_DEVICES: 1}]
            env: {PATH: "%s:/usr/bin:/bin"}
            command: |
              echo "{\\"hits\\": 2, \\"tries\\": $TRIALS, \\"auc\\": 0.89996}" >out.json
            outputs: out.json
            ```
            ```predictions
            - {id: H1, data: out.json, value: hits, outOf: tries, estimate: difference, by: ARM, levels: [a, b],
               cluster: row, expect: within 0.5}
            - {id: H2, data: out.json, where: {ARM: a}, estimate: reported, pointer: /auc, expect: ">= 0.9"}
            ```
            """;
    private static final String[] FLAGS = {
        "differ in GPU: 1 × NVIDIA H100 80GB HBM3 in job/0",
        "; 1 × NVIDIA L4 in job/1",
        "differ in GPU driver: 550.54 in job/0",
        "H1 has a Newcombe score interval in place of Welch's"
    };

    @TempDir
    static Path folder;

    private static TestShell shell;
    private static Result run;
    private static String number;

    @BeforeAll
    static void runThePlan() throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(folder.resolve("nvidia-smi"), NVIDIA_SMI),
                PosixFilePermissions.fromString("rwx------"));
        TestRepository.create(folder.resolve("repo"))
                .write("README", "Nothing to run.")
                .commit();
        Files.writeString(folder.resolve("plan.md"), PLAN.formatted(folder));
        shell = TestShell.onSharedServer(folder);
        run = shell.run("run", "plan.md", "--repo", "repo", "--yes").succeeded();
        number = run.out().replaceFirst("(?s).*#(\\d+) is awaiting.*", "$1");
    }

    @Test
    void theFlagsReachTheCommandLineAndMcp() throws IOException {
        assertThat(run.out()).contains(FLAGS);
        try (ToolClient client = ToolClient.overHttp(TestServer.shared())) {
            assertThat(client.call("get_experiment", Map.of("number", Integer.parseInt(number)))
                            .path("plannedAgainstRan")
                            .toString())
                    .contains("2 of 2 planned jobs finished")
                    .contains(FLAGS);
        }
    }

    @Test
    void anUnusualLevelIsNamedAndANearMissIsNotRoundedAway() {
        String result = shell.run("view", number).json().path("cleanResultId").asString();

        assertThat(run.out()).contains("90% interval", "estimate 0.89996");
        assertThat(TestClient.owner().get("/api/clean-results/" + result).ok().toString())
                .contains("0.89996")
                .doesNotContain("0.900 ");
    }

    @Test
    void aFollowUpThatHasEndedGetsItsOwnPartOfTheReproducibilitySection() {
        JsonNode parent = shell.run("view", number).json();
        JsonNode child = shell.run("run", "plan.md", "--repo", "repo", "--yes", "--json")
                .succeeded()
                .json();
        String childNumber = child.path("number").asString();
        TestServer.service(FollowUps.class)
                .add(
                        id(shell.run("view", childNumber).json()),
                        id(parent),
                        child.path("commit").asString(),
                        false);
        String route = "/api/clean-results/" + parent.path("cleanResultId").asString() + "/reproducibility";
        assertThat(TestClient.owner().get(route).ok().path("followUps")).isEmpty();

        shell.run("promote", childNumber, "useful").succeeded();

        JsonNode section = TestClient.owner().get(route).ok();
        assertThat(section.at("/followUps/0/number")).isEqualTo(child.path("number"));
        assertThat(section.at("/followUps/0/run/runId")).isNotEqualTo(section.at("/run/runId"));
        assertThat(section.at("/followUps/0/run/compute/settings").findValuesAsString("driver"))
                .containsExactly("550.54", "535.10");
    }

    private static UUID id(JsonNode view) {
        return UUID.fromString(view.at("/experiment/id").asString());
    }
}
