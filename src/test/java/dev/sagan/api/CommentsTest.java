package dev.sagan.api;

import static dev.sagan.testing.TestClient.owner;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestClient.Reply;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class CommentsTest {
    private static final String COMMENTS = "/api/comments";

    private final String experiment = Routes.file(
            Map.of("title", "Is it high?", "status", "reviewing", "priority", "high", "computeSize", "small"));

    @Test
    void threadsAreOneLevelDeepAndResolvedAsAWhole() {
        String first = post(Map.of("body", "Too bold.", "anchoredQuote", "proves"));
        String reply = post(Map.of("body", "Agreed.", "parentCommentId", first));
        post(Map.of("body", "So do I.", "parentCommentId", reply));
        owner().patch(COMMENTS + "/" + reply, Map.of("body", "Quite.", "resolved", true))
                .ok();

        JsonNode listed = listed();
        assertThat(Routes.each(listed, "/body")).containsExactly("Too bold.", "Quite.", "So do I.");
        assertThat(Routes.each(listed, "/parentCommentId")).containsExactly("", first, first);
        assertThat(listed.at("/0/anchoredQuote").asString()).isEqualTo("proves");
        assertThat(listed.at("/0/authorKind").asString()).isEqualTo("human");
        assertThat(listed.at("/0/resolvedBy")).isEqualTo(listed.at("/0/authorUserId"));
        assertThat(unresolved()).isZero();

        post(Map.of("body", "Still too bold.", "parentCommentId", first));
        post(Map.of("body", "More seeds", "kind", "todo"));
        assertThat(unresolved()).isOne();
    }

    @Test
    void whatIsWrongOrUnbuiltIsRefusedAndNotStored() {
        String first = post(Map.of("body", "Write to ada@example.org about `@claude` and @property."));
        UUID other = Routes.id(Routes.file(Map.of("title", "Another")));

        assertThat(send(Map.of("body", "Ask @Claude.")).refusal()).isEqualTo("400 not_supported");
        assertThat(send(Map.of("body", "Ask @ada@example.org")).refusal()).isEqualTo("400 not_supported");
        assertThat(send(Map.of("body", "Why?", "askAgent", "Codex")).refusal()).isEqualTo("400 not_supported");
        assertThat(send(Map.of("body", " ")).refusal()).isEqualTo("400 invalid_input");
        assertThat(send(Map.of("body", "x", "parentCommentId", first, "anchoredQuote", "y"))
                        .refusal())
                .isEqualTo("400 invalid_input");
        assertThat(send(Map.of("body", "x", "parentCommentId", UUID.randomUUID()))
                        .refusal())
                .isEqualTo("404 parent_not_found");
        assertThat(send(Map.of("body", "x", "parentCommentId", first, "entityId", other))
                        .refusal())
                .isEqualTo("400 parent_entity_mismatch");
        assertThat(send(Map.of("body", "x", "entityKind", "project")).refusal()).isEqualTo("404 not_found");
        assertThat(owner().get(COMMENTS + "?entityKind=planet&entityId=" + other)
                        .refusal())
                .isEqualTo("400 invalid_kind");
        assertThat(listed()).hasSize(1);
    }

    @Test
    void aTokenThatMayNotApproveCannotTellAPlannerThatApprovesItselfWhatToWrite() {
        owner().patch(experiment, Map.of("autoApprovePlan", true)).ok();

        Reply reply = TestClient.withoutApproveScope()
                .post(
                        COMMENTS,
                        Map.of("entityKind", "experiment", "entityId", Routes.id(experiment), "body", "Use 64 GPUs."));

        assertThat(reply.refusal()).isEqualTo("403 approve_scope_required");
    }

    @Test
    void theFollowUpsOfARecordAreRecords() {
        assertThat(owner().post(experiment + "/improve", Map.of()).refusal()).isEqualTo("400 nothing_to_do");
        String remark = post(Map.of("body", "No follow-up."));
        String todo = post(Map.of("body", "More seeds\r\nThree are few.", "kind", "todo"));
        assertThat(queue(remark).refusal()).isEqualTo("400 no_matching_proposals");

        JsonNode child = Routes.fields(
                "/api/experiments/" + queue(todo).ok().at("/children/0/id").asString());

        assertThat(Stream.of("title", "body", "status", "priority", "computeSize", "parentExperimentId", "working")
                        .map(field -> child.path(field).asString()))
                .containsExactly(
                        "More seeds",
                        "Three are few.",
                        "planning",
                        "high",
                        "small",
                        Routes.id(experiment).toString(),
                        "false");
        assertThat(Routes.fields(experiment).path("status").asString()).isEqualTo("followups_running");
        assertThat(listed().at("/1/resolvedSummaryMd").asString())
                .isEqualTo("Queued as #" + child.path("number") + ".");
        assertThat(queue(todo).refusal()).isEqualTo("409 invalid_status");
        assertThat(owner().post(experiment + "/improve", Map.of()).refusal()).isEqualTo("409 invalid_status");
    }

    @Test
    void approvingADrivenResultByItsStatusSaysToPromote(@TempDir Path folder) {
        String driven = Routes.propose(Routes.plan("true"), folder);
        owner().post(driven + "/approve", Map.of("seal", Routes.seal(driven))).ok();
        assertThat(Routes.settled(driven)).isEqualTo("awaiting_promotion");
        String result = "/api/clean-results/"
                + owner().get(driven).ok().path("cleanResultId").asString();

        Reply reply = owner().patch(result, Map.of("status", "approved"));

        assertThat(reply.refusal()).isEqualTo("409 wrong_status");
        assertThat(reply.text())
                .contains("sagan promote " + Routes.fields(driven).path("number") + " useful");
        assertThat(owner().get(result).ok().at("/cleanResult/status").asString())
                .isEqualTo("reviewing");
    }

    private Reply send(Map<String, ?> fields) {
        Map<String, Object> body = new HashMap<>(Map.of("entityKind", "experiment", "entityId", Routes.id(experiment)));
        body.putAll(fields);
        return owner().post(COMMENTS, body);
    }

    private String post(Map<String, ?> fields) {
        return send(fields).ok().at("/comment/id").asString();
    }

    private JsonNode listed() {
        return owner().get(COMMENTS + "?entityKind=experiment&entityId=" + Routes.id(experiment))
                .ok()
                .path("comments");
    }

    private int unresolved() {
        return owner().get(experiment + "/improve")
                .ok()
                .path("unresolvedCommentCount")
                .asInt();
    }

    private Reply queue(String commentId) {
        return owner().post(experiment + "/queue-followups", Map.of("todoFollowupCommentIds", List.of(commentId)));
    }
}
