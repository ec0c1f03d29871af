package dev.sagan.api;

import static dev.sagan.api.Routes.EXPERIMENTS;
import static dev.sagan.api.Routes.each;
import static dev.sagan.api.Routes.fields;
import static dev.sagan.api.Routes.file;
import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestClient.withoutApproveScope;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.Sha256;
import dev.sagan.testing.TestClient;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Experiments that the owner's own scripts keep. */
class RecordsTest {
    private final String experiment = file(Map.of("title", "A record", "hypothesis", "It holds", "tags", List.of("a")));

    @Test
    void aNewExperimentHasItsDefaultsAndIsFoundByNumber() {
        JsonNode detail = owner().get(EXPERIMENTS + "/by-number/"
                        + fields(experiment).path("number").asInt())
                .ok();

        assertThat(Stream.of("status", "turn", "kind", "priority", "runpodAccount")
                        .map(name -> detail.path("experiment").path(name).asString()))
                .containsExactly("proposed", "Sagan turn: clarify scope", "experiment", "normal", "personal");
        assertThat(each(detail.path("events"), "/eventType")).containsExactly("created");
    }

    @Test
    void nullLeavesAFieldAloneExceptTheComputeSizeWhichItClears() {
        owner().patch(experiment, Map.of("computeSize", "large")).ok();
        owner().patch(
                        experiment,
                        "{\"hypothesis\": null, \"note\": null, \"podSpec\": null, \"planJson\": null, \"priority\": \"high\"}")
                .ok();
        assertThat(fields(experiment).path("computeSize").asString()).isEqualTo("large");

        owner().patch(experiment, "{\"computeSize\": null}").ok();

        assertThat(fields(experiment).get("computeSize").isNull()).isTrue();
        assertThat(fields(experiment).path("hypothesis").asString()).isEqualTo("It holds");
        assertThat(owner().patch(experiment, Map.of("computeSize", "vast"))
                        .json()
                        .path("message")
                        .asString())
                .contains("one of none, small");
    }

    @Test
    void aScriptSetsAnyStatusWhichOpensAndSettlesRequestsButStartsNothing() {
        TestClient script = withoutApproveScope();
        script.patch(experiment, Map.of("status", "plan_pending", "note", "Ready"))
                .ok();
        JsonNode request = script.get(experiment).ok().at("/approvalRequests/0");
        JsonNode items = script.get("/api/approvals").ok().path("items");

        assertThat(each(items, "/key"))
                .contains("approval-" + request.path("id").asString());
        assertThat(script.get("/api/approvals/count").ok().path("count").asInt())
                .isEqualTo(items.size());
        script.patch(experiment, Map.of("status", "approved")).ok();
        JsonNode after = script.get(experiment).ok();
        assertThat(after.at("/approvalRequests/0/status").asString()).isEqualTo("approved");
        assertThat(after.get("seal").isNull()).isTrue();
        assertThat(after.at("/experiment/working").asBoolean()).isFalse();
    }

    @Test
    void thePodSpecFollowsThePlan() {
        owner().patch(experiment, Map.of("planMd", "Text\r\n\r\n```runpod-spec\r\n{\"gpuCount\": 2}\r\n```\r\n"))
                .ok();
        assertThat(fields(experiment).at("/podSpec/gpuCount").asInt()).isEqualTo(2);

        assertThat(owner().patch(experiment, Map.of("planMd", "```runpod-spec\n{\n```"))
                        .refusal())
                .isEqualTo("400 invalid_plan_md");
        assertThat(fields(experiment).path("planMd").asString()).startsWith("Text");
        owner().patch(experiment, Map.of("planMd", "No machine")).ok();
        assertThat(fields(experiment).get("podSpec").isNull()).isTrue();
    }

    @Test
    void aMarkerIsAnEventAndALastRoundThatNeedsAFixIsFlagged() {
        Map<String, ?> review = Map.of("review_pair", "code_review", "round", 3, "verdict", "needs_targeted_fix");

        JsonNode posted = owner().post(
                        experiment + "/workflow-events",
                        Map.of("markerType", "epm:mine", "toStatus", "running", "metadata", review))
                .ok();

        JsonNode event =
                owner().get(experiment + "/workflow-events?limit=1").ok().at("/events/0");
        assertThat(event.path("id")).isEqualTo(posted.path("id"));
        assertThat(event.path("actorKind").asString()).isEqualTo("agent");
        assertThat(event.at("/metadata/marker_type").asString()).isEqualTo("epm:mine");
        assertThat(event.at("/metadata/round3_continuation_required").asBoolean())
                .isTrue();
        assertThat(fields(experiment).path("status").asString()).isEqualTo("proposed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"markerType": "progress"}                          | unknown_marker_type
            {"metadata": {"review_pair": "plan"}}               | invalid_review_pair
            {"metadata": {"round": 4}}                          | invalid_review_round
            {"metadata": {"round": 1.5}}                        | invalid_review_round
            {"metadata": {"round": "1"}}                        | invalid_review_round
            {"metadata": {"verdict": "fine"}}                   | invalid_review_verdict
            {"toStatus": "blocked", "metadata": {"round": 3}}   | round_three_disagreement_cannot_block
            {"metadata": []}                                    | invalid_input
            """)
    void aBadEventIsRefusedAfterAnUnknownExperiment(String body, String error) {
        assertThat(owner().post(experiment + "/workflow-events", body).refusal())
                .isEqualTo("400 " + error);
        assertThat(owner().post(EXPERIMENTS + "/" + UUID.randomUUID() + "/workflow-events", body)
                        .refusal())
                .isEqualTo("404 not_found");
    }

    @Test
    void promotingNeedsARunWhoseNotesCanBeKept() {
        Map<String, String> verdict = Map.of("verdict", "not_useful");
        assertThat(owner().post(experiment + "/promote", verdict).refusal()).isEqualTo("409 no_pending_run");
        owner().patch(experiment, Map.of("hasCleanResult", true)).ok();

        JsonNode promoted = owner().post(experiment + "/promote", verdict).ok();
        String run = "/api/runs/" + promoted.at("/run/id").asString();
        owner().patch(run, Map.of("wandbUrl", "https://example.org/run", "hfUrl", "https://example.org/model"))
                .ok();
        owner().patch(run, "{\"hfUrl\": null}").ok();

        assertThat(promoted.at("/experiment/status").asString()).isEqualTo("completed");
        assertThat(owner().patch(run, Map.of("hfUrl", "javascript:alert(1)")).refusal())
                .isEqualTo("400 invalid_input");
        JsonNode stored = owner().get(experiment + "/runs").ok().at("/runs/0");
        assertThat(Stream.of("classification", "wandbUrl", "hfUrl")
                        .map(name -> stored.path(name).asString("")))
                .containsExactly("not_useful", "https://example.org/run", "");
    }

    @Test
    void aBlankAnswerDeletesTheOneBefore() {
        owner().patch(experiment + "/clarification-answers", Map.of("index", 1, "answer", "Three seeds"))
                .ok();
        owner().patch(experiment + "/clarification-answers", Map.of("index", 2, "answer", "Small"))
                .ok();
        owner().patch(experiment + "/clarification-answers", Map.of("index", 1, "answer", " "))
                .ok();

        assertThat(fields(experiment).at("/planJson/answers").toString()).isEqualTo("{\"2\":\"Small\"}");
    }

    @Test
    void withoutTheScopeATokenCannotHaveCodeRun() {
        TestClient script = withoutApproveScope();
        String automatic = file(Map.of("title", "Approves itself", "autoApprovePlan", true));
        String project = "/api/projects/"
                + script.post("/api/projects", Map.of("title", "Notes only"))
                        .ok()
                        .at("/project/id")
                        .asString();

        assertThat(List.of(
                        script.post(EXPERIMENTS, Map.of("title", "Mine", "autoApprovePlan", true)),
                        script.patch(experiment, Map.of("autoApprovePlan", true)),
                        script.patch(automatic, Map.of("body", "Do something else")),
                        script.patch(
                                automatic + "/clarification-answers",
                                Map.of("index", 1, "answer", "Do something else")),
                        script.post(automatic + "/dispatch-planner", ""),
                        script.post(automatic + "/reject", Map.of("note", "Do something else")),
                        script.post(experiment + "/approve", ""),
                        script.post("/api/agent-runs/" + UUID.randomUUID() + "/approve", ""),
                        script.patch(project, Map.of("settings", Map.of("setupCommand", "true"))),
                        script.post(
                                "/api/projects", Map.of("title", "Mine", "settings", Map.of("checkCommand", "true"))),
                        script.send("PUT", "/api/agent-providers/codex", Map.of("program", "/no/such/program")),
                        script.patch("/api/backends/local", Map.of("maxParallelJobs", 3))))
                .extracting(TestClient.Reply::refusal)
                .containsOnly("403 approve_scope_required");
    }

    @Test
    void aRecordIsNotApprovedByTheHashOfAnEarlierPlan() {
        String experiment = file(Map.of("title", "Kept by a script", "status", "plan_pending"));
        owner().patch(experiment, Map.of("planMd", "The second plan.")).ok();

        assertThat(owner().post(experiment + "/approve", Map.of("planHash", Sha256.of("The first plan.")))
                        .refusal())
                .isEqualTo("409 stale_plan_hash");
        owner().post(experiment + "/approve", Map.of("planHash", Sha256.of("The second plan.")))
                .ok();
    }

    @Test
    void aPostedEventCannotPassForOneOfSagansOwn() {
        String experiment = file(Map.of("title", "Never approved"));

        owner().post(experiment + "/workflow-events", Map.of("eventType", "approved", "actorKind", "user"))
                .ok();

        assertThat(owner().get(experiment).ok().path("events"))
                .extracting(event -> event.path("posted").asBoolean())
                .containsExactly(true, false);
        assertThat(owner().get(experiment.replace("/api/experiments", "/e/experiment"))
                        .text())
                .contains("Posted: Approved")
                .doesNotContain("approved and sealed");
    }
}
