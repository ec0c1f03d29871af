package dev.sagan.compute.runpod;

import static dev.sagan.platform.schema.Tables.RENTALS;
import static dev.sagan.platform.schema.Tables.SEALS;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sagan.agents.AgentRequest;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.Persona;
import dev.sagan.agents.Role;
import dev.sagan.agents.Workspace;
import dev.sagan.artifacts.Artifact;
import dev.sagan.compute.Hardware;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobPlacing;
import dev.sagan.compute.JobState;
import dev.sagan.compute.Jobs;
import dev.sagan.compute.Rental;
import dev.sagan.compute.Rentals;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Seal;
import dev.sagan.inbox.Extension;
import dev.sagan.inbox.MachineBoard;
import dev.sagan.spend.Ledger;
import dev.sagan.spend.Source;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.Timeline;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jooq.DSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** RunPod has no pod with one GPU, but has larger ones. */
class MergedPodsSystem {
    @TempDir
    Path folder;

    private RunPodBench bench;
    private UUID planner;
    private final URI server = URI.create(TestServer.shared().url().toString());

    @BeforeEach
    void open() throws IOException {
        bench = new RunPodBench(folder);
        bench.runpod.outOfCapacity = request -> request.at("/gpu/count").asInt() == 1;
        bench.runpod.reachable.add(new InetSocketAddress(server.getHost(), server.getPort()));
        System.setProperty("SAGAN_PUBLIC_URL", server + "/");
    }

    @AfterEach
    void close() throws IOException {
        System.clearProperty("SAGAN_PUBLIC_URL");
        bench.close();
    }

    @Test
    void siblingsShareAPodAndItsCostAndItGoesWhenAllAreVerified() throws IOException {
        Experiment experiment = start("""
                matrix: {N: [0, 1]}
                command: echo "$CUDA_VISIBLE_DEVICES $SAGAN_PROGRESS_URL $SAGAN_AGENT_RUN_ID" > out$N.txt
                """);
        bench.until(() -> !Lab.current(experiment).isBeingWorkedOn());
        bench.assertAccountedFor();

        assertThat(Lab.output(experiment, "out0.txt"))
                .isEqualTo("0 " + server + "/api/runpods/progress " + planner + "\n");
        assertThat(Lab.output(experiment, "out1.txt")).startsWith("1 ");
        assertThat(bench.runpod.pods()).extracting(StandInPod::status).containsExactly("TERMINATED");
        assertThat(service(Timeline.class).latest(experiment.id(), 200, 0).toString())
                .contains("2 × H100", "They share it");
        BigDecimal spent =
                service(Ledger.class).totals(Entity.experiment(experiment.id())).get(Source.MACHINE);
        Rental pod = service(Rentals.class).ofExperiment(experiment.id()).getFirst();
        List<BigDecimal> shares = pod.jobIds().stream().map(pod::spentOn).toList();
        assertThat(shares.getFirst()).isPositive().isCloseTo(shares.getLast(), within(new BigDecimal("1e-7")));
        assertThat(shares.getFirst().add(shares.getLast())).isEqualByComparingTo(spent);
    }

    @Test
    void thePodOutlivesASiblingThatFailsOrIsStoppedAndItsDiskOutlivesTheBudget() throws IOException {
        Experiment experiment = start("""
                matrix: {N: [0, 1, 2, 3]}
                command: |
                  echo saved > out$N.txt
                  case $N in 0) exit 0 ;; 1) exit 3 ;; esac
                  curl -fsS -o /dev/null "$SAGAN_PROGRESS_URL" -H "Authorization: Bearer $SAGAN_POD_PROGRESS_TOKEN" \\
                    --json '{"podId": "'$RUNPOD_POD_ID'", "estimatedRemainingMinutes": 7, "progressPct": 40}'
                  echo working; sleep 600
                """);
        bench.until(() -> states(experiment)
                        .equals(List.of(JobState.SUCCEEDED, JobState.FAILED, JobState.RUNNING, JobState.RUNNING))
                && Lab.jobs(experiment).stream()
                        .skip(2)
                        .allMatch(job -> job.signs().logBytes() > 0));
        Rental pod = bench.rentals().getFirst();
        assertThat(Extension.mostUsdOfAll(
                        service(MachineBoard.class).get(pod.id()).extensions()))
                .as("half an hour of one pod, for both jobs")
                .isEqualByComparingTo(Hardware.cost(pod.usdPerHour(), Duration.ofMinutes(30)));
        Lab.jobs(experiment).stream()
                .skip(2)
                .forEach(job -> service(JobPlacing.class).extend(job, Duration.ofHours(1)));
        assertThat(bench.rentals().getFirst().deadline())
                .as("an hour for both")
                .isEqualTo(pod.deadline().plus(Duration.ofHours(1)));

        service(Jobs.class).stop(Lab.jobs(experiment).get(2));
        bench.until(() -> states(experiment).get(2) == JobState.CANCELLED);
        int calls = bench.runpod.calls.size();
        bench.until(() -> bench.runpod.calls.size() > calls + 4);
        assertThat(bench.runpod.pods()).extracting(StandInPod::status).containsExactly("RUNNING");
        assertThatThrownBy(() -> service(Rentals.class).delete(pod.id())).hasMessageContaining("has not ended");
        assertReportsShowAmongActivePods(pod);
        assertThat(service(MachineBoard.class).get(pod.id()).phase()).isEqualTo("Running; 3 of 4 jobs ended");

        service(DSLContext.class)
                .update(RENTALS)
                .set(RENTALS.BILLED_UNTIL, Instant.now().minus(Duration.ofHours(5)))
                .where(RENTALS.ID.eq(pod.id()))
                .execute();
        bench.assertAccountedFor();
        assertThat(states(experiment).getLast()).isEqualTo(JobState.CANCELLED);
        assertThat(Lab.settled(experiment).progress().blocker().cause()).contains("$50");
        JsonNode run = TestClient.owner().get("/api/agent-runs/" + planner).ok();
        assertThat(run.at("/run/runpodStatus").asString()).isEqualTo("stopped");
        assertThat(run.at("/pods/0/stoppedAt").isString()).isTrue();
        assertThat(bench.runpod.pods()).extracting(StandInPod::status).containsExactly("EXITED");
        assertThat(Lab.artifacts(experiment))
                .extracting(Artifact::path)
                .containsExactlyInAnyOrder("out0.txt", "out1.txt", "out2.txt", "out3.txt");
    }

    private void assertReportsShowAmongActivePods(Rental pod) {

        assertThat(active("pods", "name", pod.name())
                        .path("experimentEstimatedRemainingMinutes")
                        .asInt())
                .isEqualTo(7);
        assertThat(active("accounts", "label", bench.name + ", team")
                        .path("clientBalance")
                        .asDouble())
                .isEqualTo(41.5);
        assertThat(active("accounts", "label", bench.name + ", personal")
                        .path("error")
                        .asString())
                .contains("no balance");
        JsonNode run = TestClient.owner().get("/api/agent-runs/" + planner).ok();
        assertThat(run.path("pods").findValuesAsString("runpodPodId")).containsExactly("pod0");
        assertThat(run.at("/run/runpodPodIds").toString()).isEqualTo("[\"pod0\"]");
        assertThat(run.at("/pods/0/sshPort").asInt()).isPositive();
        assertThat(run.at("/pods/0/metadata/saganProgress/progressPct").asInt()).isEqualTo(40);
        assertThat(run.path("events").findValuesAsString("eventType")).contains("runpod_progress");
        assertThat(bench.runpod.calls)
                .as("once for each account")
                .filteredOn("POST /graphql"::equals)
                .hasSize(2);
    }

    private static JsonNode active(String list, String field, String value) {
        return TestClient.owner()
                .get("/api/runpods/active")
                .ok()
                .path(list)
                .valueStream()
                .filter(item -> item.path(field).asString().equals(value))
                .findFirst()
                .orElseThrow();
    }

    private Experiment start(String job) {
        Experiment experiment = Lab.propose(
                Lab.plan("backend: " + bench.name + "\n" + RunPodBench.H100 + "outputs: ['out*.txt']\n" + job)
                        + "\n```budget\nmaxUsd: 50\n```\n",
                TestRepository.create(folder.resolve("repo")));
        service(Rentals.class)
                .consentToDeleteDisks(experiment.id(), Lab.seal(experiment).hash());
        creditToAnAgentRun(Lab.seal(experiment), experiment.details().projectId());
        return Lab.approve(experiment);
    }

    /** No agent is enabled, so the run ends at once. It only gives the plan an author. */
    private void creditToAnAgentRun(Seal seal, UUID projectId) {
        planner = service(AgentRuns.class)
                .request(new AgentRequest(
                        bench.name,
                        Persona.of(Role.PLANNER),
                        Entity.experiment(seal.experimentId()),
                        "Plan.",
                        List.of(),
                        Workspace.toRead(projectId, seal.plan().baseCommit()),
                        null));
        Lab.until(() -> service(AgentRuns.class).get(planner).completedAt() != null);
        service(DSLContext.class)
                .update(SEALS)
                .set(SEALS.AGENT_RUN_ID, planner)
                .where(SEALS.ID.eq(seal.id()))
                .execute();
    }

    private static List<JobState> states(Experiment experiment) {
        return Lab.jobs(experiment).stream().map(Job::state).toList();
    }
}
