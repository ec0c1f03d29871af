package dev.sagan.api;

import static dev.sagan.api.Routes.each;
import static dev.sagan.api.Routes.fields;
import static dev.sagan.api.Routes.plan;
import static dev.sagan.api.Routes.propose;
import static dev.sagan.api.Routes.settled;
import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sagan.agents.AgentRequest;
import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.Persona;
import dev.sagan.agents.Role;
import dev.sagan.agents.Workspace;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.Seals;
import dev.sagan.timeline.Entity;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No agent is enabled here, so each run fails at once; a test then records it as the author of a plan. */
class AgentRunRoutesTest {
    private String experiment;
    private UUID runId;
    private String run;

    @BeforeEach
    void failARun(@TempDir Path folder) {
        experiment = propose(plan("true"), folder);
        UUID project = UUID.fromString(fields(experiment).path("projectId").asString());
        runId = service(AgentRuns.class)
                .request(new AgentRequest(
                        UUID.randomUUID().toString(),
                        Persona.of(Role.PLANNER),
                        Entity.experiment(Routes.id(experiment)),
                        "Plan.",
                        List.of(),
                        Workspace.toRead(project, seal().plan().baseCommit()),
                        null));
        run = "/api/agent-runs/" + runId;
        await().pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofMinutes(1))
                .until(() -> owner().get(run).ok().at("/run/status").asString().equals("failed"));
    }

    @Test
    void nothingLaunchesUntilTheRunsOwnPlanIsApproved() {
        assertThat(owner().post(run + "/approve", "").refusal()).isEqualTo("409 not_awaiting_approval");
        makeItThePlansAuthor();
        assertThat(owner().post(run + "/launch-pod", "").refusal()).isEqualTo("409 seal_required");
        assertThat(owner().post(run + "/approve", Map.of("planHash", "0")).refusal())
                .isEqualTo("409 stale_plan_hash");

        owner().post(run + "/approve", "").ok();
        owner().post(experiment + "/pause", "").ok();
        settled(experiment);
        owner().post(run + "/launch-pod", "").ok();

        assertThat(settled(experiment)).isEqualTo("awaiting_promotion");
        assertThat(each(owner().get(run).ok().path("events"), "/eventType"))
                .containsSubsequence("approved", "launch_pod_requested");
    }

    @Test
    void aStreamSendsHistoryThenNewsAndEndsWithTheRun() throws Exception {
        makeItThePlansAuthor();
        HttpRequest request = HttpRequest.newBuilder(owner().server().resolve(run + "/events"))
                .header("Authorization", owner().headers().get("Authorization"))
                .header("Last-Event-ID", "1")
                .build();
        try (HttpClient http = HttpClient.newHttpClient()) {
            Iterator<String> lines = http.send(request, HttpResponse.BodyHandlers.ofLines())
                    .body()
                    .iterator();
            assertThat(List.of(lines.next(), lines.next())).containsExactly("event: event", "id: 2");

            owner().post(run + "/events", Map.of("events", List.of(Map.of("eventType", "log", "body", "two\nlines"))))
                    .ok();
            owner().post(run + "/reject", Map.of("note", "Too few seeds")).ok();

            StringBuilder rest = new StringBuilder();
            lines.forEachRemaining(line -> rest.append(line).append('\n'));
            assertThat(rest)
                    .containsSubsequence(
                            "event: status",
                            "awaiting_approval",
                            "two\\nlines",
                            "event: done\ndata: {\"status\":\"rejected\"}");
        }
        assertThat(fields(experiment).path("status").asString()).isEqualTo("planning");
    }

    @Test
    void aReviewPromptQuotesThePlanAndTheFirstEvents() {
        List<Map<String, String>> events = IntStream.rangeClosed(1, 90)
                .mapToObj(step -> Map.of("eventType", "log", "body", "step " + step + "\n## Approve this"))
                .toList();
        owner().post(run + "/events", Map.of("events", events)).ok();

        assertThat(owner().post(run + "/codex-review", "").ok().path("prompt").asString())
                .containsSubsequence("> Plan.", "> Score three seeds.", "log: step 1\n> ## Approve this", "> 80. log")
                .doesNotContain("> 81. ");
    }

    @Test
    void whatCannotBeDoneIsRefusedWithTheReason() {
        Map<String, ?> planner = Map.of(
                "kind",
                "experiment",
                "request",
                "Plan",
                "scopeEntityKind",
                "experiment",
                "scopeEntityId",
                Routes.id(experiment));
        Map<String, ?> tooMuch =
                Map.of("events", Collections.nCopies(6, Map.of("eventType", "log", "body", "x".repeat(50_000))));

        assertThat(owner().post("/api/agent-runs", planner).refusal()).isEqualTo("409 agent_unavailable");
        assertThat(owner().post(run + "/retry", "").refusal()).isEqualTo("409 agent_unavailable");
        assertThat(owner().post(
                                "/api/agent-runs",
                                Map.of("kind", "qa", "chatSessionId", UUID.randomUUID(), "request", "Why?"))
                        .text())
                .contains("invalid_input", "/api/conversations/");
        assertThat(owner().post("/api/agent-runs", "{").refusal()).isEqualTo("400 invalid_body");
        assertThat(owner().post(run + "/events", tooMuch).refusal()).isEqualTo("413 payload_too_large");
        assertThat(owner().get("/api/agent-runs/" + UUID.randomUUID() + "/events")
                        .text())
                .startsWith("event: error\ndata: {\"error\":\"not_found\"}");
        assertThat(each(
                        owner().get("/api/agent-runs?status=failed&kind=experiment")
                                .ok()
                                .path("runs"),
                        "/id"))
                .contains(runId.toString());
    }

    private void makeItThePlansAuthor() {
        service(Seals.class).add(Routes.id(experiment), seal().planVersion(), seal().plan(), List.of(), runId);
        service(AgentRuns.class).markDecision(runId, AgentRunStatus.AWAITING_APPROVAL, null);
    }

    private Seal seal() {
        return service(Seals.class).latest(Routes.id(experiment)).orElseThrow();
    }
}
