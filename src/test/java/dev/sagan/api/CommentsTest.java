package dev.sagan.api;

import static dev.sagan.platform.schema.Tables.NOTIFICATIONS;
import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.access.Account;
import dev.sagan.access.Accounts;
import dev.sagan.access.Caller;
import dev.sagan.platform.SaganHome;
import dev.sagan.testing.Guests;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestClient.Reply;
import dev.sagan.timeline.Entity;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.DSLContext;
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
    void whatIsWrongIsRefusedAndNotStored() {
        String first = post(Map.of("body", "Write to ada@example.org about `@claude` and @property."));
        UUID other = Routes.id(Routes.file(Map.of("title", "Another")));

        assertThat(send(Map.of("body", "Why?", "askAgent", "Nobody")).refusal()).isEqualTo("400 invalid_input");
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

    @Test
    void aQuoteFollowsItsPassageThroughEdits() {
        owner().patch(experiment, Map.of("body", "We think that **warmup** lowers the final loss."))
                .ok();
        post(Map.of("body", "By how much?", "anchoredQuote", "warmup lowers the final loss"));
        post(Map.of("body", "On the page only.", "anchoredQuote", "Started yesterday"));
        assertThat(Routes.each(listed(), "/anchor/state")).containsExactly("unchanged", "");

        owner().patch(experiment, Map.of("body", "First this. Then warmup barely lowers the final loss."))
                .ok();
        assertThat(listed().at("/0/anchor/passage").asString()).isEqualTo("warmup barely lowers the final loss.");

        owner().patch(experiment, Map.of("body", "Something else.")).ok();
        assertThat(listed().at("/0/anchor/state").asString()).isEqualTo("gone");
        assertThat(listed().at("/0/anchoredQuote").asString()).isEqualTo("warmup lowers the final loss");
    }

    @Test
    void aGuestWritesWhereTheyMayAndChangesOnlyTheirOwn() {
        Entity record = Entity.experiment(Routes.id(experiment));
        Guests.Guest mentor = Guests.of(record, Account.Role.MENTOR);
        TestClient viewer = Guests.of(record, Account.Role.VIEWER).client();
        Guests.Guest stranger = Guests.of(
                Entity.experiment(Routes.id(Routes.file(Map.of("title", "Another")))), Account.Role.COLLABORATOR);
        String list = COMMENTS + "?entityKind=experiment&entityId=" + record.id();
        String owners = post(Map.of("body", "Look, @" + mentor.email() + " and @" + stranger.email()));
        String todo = post(Map.of("body", "Ask for more money", "kind", "todo"));

        String own = send(mentor.client(), Map.of("body", "Too bold."))
                .ok()
                .at("/comment/id")
                .asString();
        mentor.client()
                .patch(COMMENTS + "/" + own, Map.of("resolved", true, "resolvedSummaryMd", "It was softened."))
                .ok();

        JsonNode seen = viewer.get(list).ok().path("comments");
        assertThat(Routes.each(seen, "/id")).containsExactly(owners, own);
        assertThat(Routes.each(seen, "/authorEmail")).containsOnly("");
        assertThat(Routes.each(seen.at("/0/mentions"), ""))
                .containsExactly(mentor.id().toString());
        assertThat(seen.at("/1/resolvedSummaryMd").asString()).isEqualTo("It was softened.");
        assertThat(told(mentor.id(), owners)).containsExactly("mention");
        assertThat(told(stranger.id(), owners)).isEmpty();
        assertThat(told(service(Accounts.class).owner().id(), own)).containsExactly("comment");

        assertThat(stranger.client().get(list).refusal()).isEqualTo("403 entity_access_required");
        assertThat(send(viewer, Map.of("body", "x")).refusal()).isEqualTo("403 comment_access_required");
        assertThat(send(mentor.client(), Map.of("body", "x", "kind", "todo")).refusal())
                .isEqualTo("403 owner_required");
        assertThat(send(mentor.client(), Map.of("body", "x", "parentCommentId", todo))
                        .refusal())
                .isEqualTo("403 owner_required");
        assertThat(mentor.client()
                        .patch(COMMENTS + "/" + owners, Map.of("body", "x"))
                        .refusal())
                .isEqualTo("403 author_or_owner_required");
        assertThat(mentor.client()
                        .patch(COMMENTS + "/" + own, Map.of("resolved", true, "summarize", true))
                        .refusal())
                .isEqualTo("403 owner_required");
        assertThat(listed()).hasSize(3);
    }

    @Test
    void aGuestCallsOnlyThoseWhomTheyKnowOfAndOnlyByName() {
        Entity record = Entity.experiment(Routes.id(experiment));
        TestClient mentor = Guests.of(record, Account.Role.MENTOR).client();
        Guests.Guest other = Guests.of(record, Account.Role.COLLABORATOR);
        service(Accounts.class)
                .setName(new Caller(other.id(), UUID.randomUUID(), Account.Role.COLLABORATOR, false), "Second Reader");

        send(mentor, Map.of("body", "@SecondReader")).ok();
        send(other.client(), Map.of("body", "Here now.")).ok();
        send(mentor, Map.of("body", "@" + other.email())).ok();
        send(mentor, Map.of("body", "@SecondReader")).ok();

        assertThat(Routes.each(listed(), "/mentions/0"))
                .containsExactly("", "", "", other.id().toString());
    }

    @Test
    void aGuestCannotFloodADiscussion() {
        TestClient mentor = Guests.of(Entity.experiment(Routes.id(experiment)), Account.Role.MENTOR)
                .client();
        for (int written = 0; written < 30; written++) {
            send(mentor, Map.of("body", "Again.")).ok();
        }

        assertThat(send(mentor, Map.of("body", "Again.")).refusal()).isEqualTo("429 too_many_comments");
        assertThat(listed()).hasSize(30);
    }

    @Test
    void quotesTellAGuestNothingOfWhatIsKeptFromThem() {
        String folder = service(SaganHome.class).root().toString();
        owner().patch(experiment, Map.of("body", "Warmup helps. It is in " + folder))
                .ok();
        TestClient mentor = Guests.of(Entity.experiment(Routes.id(experiment)), Account.Role.MENTOR)
                .client();
        post(Map.of("body", "See " + folder, "anchoredQuote", "is in " + folder));
        post(Map.of("body", "Does it?", "anchoredQuote", "Warmup helps"));
        for (String quote : List.of("is in " + folder.substring(0, 2), "is in ?", "Warmup helps")) {
            send(mentor, Map.of("body", "A guess.", "anchoredQuote", quote)).ok();
        }

        JsonNode seen = mentor.get(COMMENTS + "?entityKind=experiment&entityId=" + Routes.id(experiment))
                .ok()
                .path("comments");

        assertThat(Routes.each(seen, "/anchor/state")).containsExactly("", "unchanged", "", "", "unchanged");
        assertThat(Routes.each(seen, "/anchoredQuote")).startsWith("", "Warmup helps");
        assertThat(seen.at("/0/body").asString()).isEqualTo("See …");
    }

    @Test
    void aMentorIsToldOnlyWhatTheOwnerWroteAndLeftStanding() {
        String earlier = post(Map.of("body", "Before they came."));
        Guests.Guest mentor = Guests.of(Entity.experiment(Routes.id(experiment)), Account.Role.MENTOR);
        send(mentor.client(), Map.of("body", "Here now.", "parentCommentId", earlier))
                .ok();
        TestClient script = TestClient.withoutApproveScope();
        String called = post(Map.of("body", "@" + mentor.email() + " a hasty word"));

        owner().patch(COMMENTS + "/" + called, Map.of("body", "A kinder word")).ok();
        owner().patch(COMMENTS + "/" + earlier, Map.of("body", "Before you came."))
                .ok();

        assertThat(mentor.client().get("/api/notifications").ok().findValuesAsString("body"))
                .containsExactly("A kinder word");
        assertThat(send(script, Map.of("body", "In your name")).refusal()).isEqualTo("403 approve_scope_required");
        assertThat(script.patch(COMMENTS + "/" + called, Map.of("body", "In your name"))
                        .refusal())
                .isEqualTo("403 approve_scope_required");
        send(script, Map.of("body", "For the owner alone", "kind", "todo")).ok();
        assertThat(Routes.each(listed(), "/body")).doesNotContain("In your name");
    }

    @Test
    void aGuestWithNoNameIsNotShownToAnotherByAddress() {
        Entity record = Entity.experiment(Routes.id(experiment));
        Guests.Guest nameless = Guests.of(record, Account.Role.COLLABORATOR);
        service(Accounts.class)
                .setName(new Caller(nameless.id(), UUID.randomUUID(), Account.Role.COLLABORATOR, false), "");
        send(nameless.client(), Map.of("body", "From me.")).ok();

        assertThat(Guests.of(record, Account.Role.MENTOR)
                        .client()
                        .with("Accept", "text/html")
                        .get("/comments/experiment/" + record.id())
                        .text())
                .contains("From me.")
                .doesNotContain(nameless.email());
    }

    @Test
    void aQuestionThatCannotBeAskedStaysAndAReplySaysWhy() {
        Guests.Guest mentor = Guests.of(Entity.experiment(Routes.id(experiment)), Account.Role.MENTOR);

        Reply reply = send(mentor.client(), Map.of("body", "@codex is it so?"));

        assertThat(reply.status()).isEqualTo(202);
        assertThat(reply.json().at("/dispatch/error").asString()).isEqualTo("agent_dispatch_failed");
        assertThat(Routes.each(listed(), "/kind")).containsExactly("ask_claude", "discussion");
        assertThat(listed().at("/1/body").asString())
                .startsWith("Codex did not answer. The owner has given you no allowance");

        String thread = listed().at("/0/id").asString();
        owner().patch(COMMENTS + "/" + thread, Map.of("autoContinueClaude", true))
                .ok();
        assertThat(send(mentor.client(), Map.of("body", "Never mind.", "parentCommentId", thread))
                        .status())
                .isEqualTo(200);
        assertThat(listed()).hasSize(3);
    }

    @Test
    void aCommentBecomesATaskAndLeavesNothingToReviseFrom() {
        Map<String, ?> record = Map.of("entityKind", "experiment", "entityId", Routes.id(experiment));
        String comment = post(Map.of("body", "Plot it."));
        assertThat(owner().post(COMMENTS + "/revise", record).refusal()).isEqualTo("409 invalid_status");

        owner().post("/api/todos", Map.of("text", "Plot it", "fromCommentId", comment))
                .ok();

        assertThat(listed().at("/0/resolvedSummaryMd").asString()).matches("Filed as T\\d+\\.");
        assertThat(owner().post(COMMENTS + "/revise", record).refusal()).isEqualTo("400 no_unresolved_comments");
    }

    private static List<String> told(UUID userId, String commentId) {
        return service(DSLContext.class)
                .selectFrom(NOTIFICATIONS)
                .where(NOTIFICATIONS.USER_ID.eq(userId), NOTIFICATIONS.COMMENT_ID.eq(UUID.fromString(commentId)))
                .fetch(NOTIFICATIONS.KIND);
    }

    private Reply send(Map<String, ?> fields) {
        return send(owner(), fields);
    }

    private Reply send(TestClient client, Map<String, ?> fields) {
        Map<String, Object> body = new HashMap<>(Map.of("entityKind", "experiment", "entityId", Routes.id(experiment)));
        body.putAll(fields);
        return client.post(COMMENTS, body);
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
