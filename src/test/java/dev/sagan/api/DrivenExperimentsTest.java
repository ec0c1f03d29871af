package dev.sagan.api;

import static dev.sagan.api.Routes.EXPERIMENTS;
import static dev.sagan.api.Routes.each;
import static dev.sagan.api.Routes.fields;
import static dev.sagan.api.Routes.plan;
import static dev.sagan.api.Routes.propose;
import static dev.sagan.api.Routes.seal;
import static dev.sagan.api.Routes.settled;
import static dev.sagan.testing.TestClient.owner;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.testing.TestClient.Reply;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class DrivenExperimentsTest {
    @TempDir
    Path folder;

    @Test
    void aPlanRunsToVerdictsLogsOutputsAndAResult() {
        String experiment = propose(plan("echo one; echo two; echo '<script>' >'out/pagé.html'"), folder);
        owner().post(
                        experiment + "/approve",
                        Map.of("planHash", fields(experiment).path("planHash").asString()))
                .ok();
        assertThat(settled(experiment)).isEqualTo("awaiting_promotion");

        JsonNode verdict = owner().get(experiment + "/verdicts").ok().at("/predictions/0");
        assertThat(verdict.path("verdict").asString()).isEqualTo("supported");
        assertThat(verdict.path("estimate").asDouble()).isEqualTo(11);

        String job = "/api/jobs/"
                + owner().get(experiment + "/jobs").ok().at("/jobs/0/id").asString();
        assertThat(owner().get(job + "/log.txt").text()).isEqualTo("one\ntwo\n");
        assertThat(owner().get(job + "/log?offset=4").ok().toString())
                .isEqualTo("{\"text\":\"two\\n\",\"nextOffset\":8,\"complete\":true}");

        Reply page = owner().with("Accept", "text/html")
                .get(owner().get(experiment + "/outputs")
                        .ok()
                        .at("/outputs/0/uri")
                        .asString());
        assertThat(page.text()).isEqualTo("<script>\n");
        assertThat(page.header("Content-Type")).isEqualTo("application/octet-stream");
        assertThat(page.header("Content-Disposition")).startsWith("attachment").contains("pag%C3%A9.html");

        String result = "/api/clean-results/"
                + owner().get(experiment).ok().path("cleanResultId").asString();
        JsonNode edited = owner().patch(result, "{\"title\": \"Scores are positive\", \"confidence\": null}")
                .ok();
        assertThat(edited.path("versions")).hasSize(2);
        assertThat(edited.at("/cleanResult/confidence").isNull()).isTrue();
        assertThat(owner().get(edited.at("/cleanResult/figureUrl").asString()).text())
                .contains("<svg");
        assertThat(owner().patch(result, Map.of("status", "shared")).refusal()).isEqualTo("400 invalid_input");
        assertThat(owner().post(
                                "/api/clean-results",
                                resultOn(edited.at("/artifacts/0/id").asString()))
                        .ok()
                        .path("verifiedArtifactIds"))
                .hasSize(1);

        String run = "/api/runs/" + edited.at("/cleanResult/runId").asString();
        assertThat(owner().patch(run, Map.of("classification", "useful")).refusal())
                .isEqualTo("409 wrong_status");
        owner().post(experiment + "/promote", Map.of("verdict", "useful")).ok();
        assertThat(owner().get(result).ok().at("/cleanResult/status").asString())
                .isEqualTo("approved");
    }

    @Test
    void noResultRestsOnTheOutputOfAFailedJob() {
        String experiment = propose(plan("exit 3"), folder);
        owner().post(experiment + "/approve", Map.of("seal", seal(experiment))).ok();
        assertThat(settled(experiment)).isEqualTo("blocked");
        String partial =
                owner().get(experiment + "/outputs").ok().at("/outputs/0/id").asString();

        Reply reply = owner().post("/api/clean-results", resultOn(partial));

        assertThat(reply.refusal()).isEqualTo("409 artifact_unverifiable");
        assertThat(reply.json().path("artifactId").asString()).isEqualTo(partial);
        assertThat(owner().post("/api/clean-results", resultOn(UUID.randomUUID().toString()))
                        .refusal())
                .isEqualTo("400 artifact_not_found");
    }

    @Test
    void anApprovalMustNameTheLatestSeal() {
        String experiment = propose(plan("true"), folder);
        String read = seal(experiment);
        owner().patch(experiment, Map.of("planMd", plan("echo changed"))).ok();

        assertThat(owner().post(experiment + "/approve", Map.of("seal", read)).refusal())
                .isEqualTo("409 stale_plan_hash");
        assertThat(owner().post(experiment + "/approve", "").refusal()).isEqualTo("400 invalid_input");
        assertThat(owner().get(experiment + "/jobs").ok().path("jobs")).isEmpty();
    }

    @Test
    void anIllegalStatusListsTheLegalMovesAndChangesNothingElse() {
        String experiment = propose(plan("true"), folder);

        Reply reply = owner().patch(experiment, Map.of("title", "Never", "status", "approved"));

        assertThat(reply.refusal()).isEqualTo("409 wrong_status");
        assertThat(each(reply.json().path("legalMoves"), "")).contains("approve", "defer", "reject");
        assertThat(fields(experiment).path("title").asString()).isNotEqualTo("Never");
    }

    @Test
    void aBadPlanGetsEveryErrorWithItsLine() {
        String plan = plan("true").replace("outputs:", "output:").replace("estimate: mean", "estimate: guess");

        Reply reply = owner().post(EXPERIMENTS + "/propose", Map.of("planMd", plan, "repository", folder.toString()));

        assertThat(reply.refusal()).isEqualTo("400 invalid_plan_md");
        assertThat(each(reply.json().path("errors"), "/line")).contains("9", "13");
    }

    private static Map<String, ?> resultOn(String artifactId) {
        return Map.of(
                "title", "By hand", "claim", "It holds", "bodyMd", "See the data.", "artifactIds", List.of(artifactId));
    }
}
