package dev.sagan.api;

import static dev.sagan.api.Routes.EXPERIMENTS;
import static dev.sagan.api.Routes.each;
import static dev.sagan.api.Routes.fields;
import static dev.sagan.api.Routes.file;
import static dev.sagan.platform.schema.Tables.IDEMPOTENCY_KEYS;
import static dev.sagan.testing.TestClient.owner;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestClient.Reply;
import dev.sagan.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ConventionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                  | title
            {"title": 5}                        | title
            {"title": "  "}                     | title
            {"title": "a", "status": "doing"}   | status
            {"title": "a", "status": 2}         | status
            {"title": "a", "tags": [null]}      | tags
            {"title": "a", "tags": "one"}       | tags
            {"title": "a", "projectId": "x"}    | projectId
            {"title": "a", "autoApprovePlan": "true"} | autoApprovePlan
            """)
    void aBadFieldIsNamed(String body, String field) {
        Reply reply = owner().post(EXPERIMENTS, body);

        assertThat(reply.refusal()).isEqualTo("400 invalid_input");
        assertThat(reply.json().at("/detail/properties").propertyNames()).containsExactly(field);
        assertThat(reply.json().path("message").asString())
                .startsWith(field + ": ")
                .doesNotContain("java.", "dev.sagan");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{", "[]", "null", "title=a", "{\"title\": \"a\"} {}"})
    void aBodyThatIsNotOneObjectIsRefused(String body) {
        assertThat(owner().post(EXPERIMENTS, body).refusal()).isEqualTo("400 invalid_input");
    }

    @ParameterizedTest
    @ValueSource(strings = {"limit=0", "limit=201", "limit=many", "offset=-1", "status=doing"})
    void aBadQueryIsNamed(String query) {
        Reply reply = owner().get(EXPERIMENTS + "?" + query);

        assertThat(reply.refusal()).isEqualTo("400 invalid_query");
        assertThat(reply.json().at("/detail/properties").propertyNames())
                .containsExactly(query.replaceFirst("=.*", ""));
    }

    @Test
    void whatDoesNotExistIsNotFoundInJson() {
        assertThat(List.of(
                        EXPERIMENTS + "/" + UUID.randomUUID(),
                        EXPERIMENTS + "/not-an-id",
                        EXPERIMENTS + "/by-number/99999999999",
                        "/api/no-such-records",
                        "/api/jobs/" + UUID.randomUUID() + "/log.txt",
                        "/api/clean-results/" + UUID.randomUUID() + "/figure.svg"))
                .allSatisfy(path -> assertThat(
                                owner().with("Accept", "image/*").get(path).refusal())
                        .isEqualTo("404 not_found"));
        assertThat(owner().get(EXPERIMENTS + "/by-number/0").refusal()).isEqualTo("400 invalid_number");
    }

    @Test
    void aBodyIsJsonWhateverItIsCalledAndTextComesBackAsItWent() {
        String body = "\uFEFF{\"title\": \"a&b=%zz ☃ <b>\\u0000\", \"body\": null, \"unknown\": 1}";

        JsonNode experiment = owner().with("Content-Type", "application/x-www-form-urlencoded")
                .post(EXPERIMENTS, body)
                .ok()
                .path("experiment");

        assertThat(experiment.path("title").asString()).isEqualTo("a&b=%zz ☃ <b>");
        assertThat(experiment.get("body").isNull()).isTrue();
        assertThat(experiment.path("createdAt").asString())
                .matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}Z");
    }

    @Test
    void listsPage() {
        List<String> ids = Stream.of("first", "second", "third")
                .map(title -> Routes.id(file(Map.of("title", title, "status", "done_impl")))
                        .toString())
                .toList();

        JsonNode page =
                owner().get(EXPERIMENTS + "?status=done_impl&limit=2&offset=1").ok();

        assertThat(each(page.path("experiments"), "/id")).containsExactly(ids.get(1), ids.get(0));
    }

    @Test
    void writesWithOneKeyHappenOnceEvenWhenSentTogether() {
        TestClient client = owner().with("Idempotency-Key", UUID.randomUUID().toString());
        String title = UUID.randomUUID().toString();

        List<CompletableFuture<Reply>> replies = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> client.post(EXPERIMENTS, Map.of("title", title)),
                        task -> Thread.ofVirtual().start(task)))
                .limit(4)
                .toList();

        assertThat(replies.stream().map(reply -> reply.join().ok()).distinct()).hasSize(1);
        assertThat(each(owner().get(EXPERIMENTS).ok().path("experiments"), "/title"))
                .containsOnlyOnce(title);
        assertThat(client.post(EXPERIMENTS, Map.of("title", "another")).refusal())
                .isEqualTo("409 idempotency_key_reused");
    }

    @Test
    void aRefusedWriteChangesNothingAndLeavesItsKeyFree() {
        String experiment = file(Map.of("title", "Before"));
        TestClient client = owner().with("Idempotency-Key", UUID.randomUUID().toString());

        assertThat(client.patch(experiment, Map.of("title", "Never", "podSpec", 1))
                        .refusal())
                .isEqualTo("400 invalid_input");
        assertThat(fields(experiment).path("title").asString()).isEqualTo("Before");
        assertThat(client.patch(experiment, Map.of("title", "After"))
                        .ok()
                        .at("/experiment/title")
                        .asString())
                .isEqualTo("After");
    }

    @Test
    void aReplyThatHoldsASecretIsNotStored() {
        String key = UUID.randomUUID().toString();
        TestClient client = owner().with("Idempotency-Key", key);
        client.post("/api/account/api-tokens", Map.of("name", "once")).ok();

        assertThat(client.post("/api/account/api-tokens", Map.of("name", "once"))
                        .refusal())
                .isEqualTo("409 reply_not_kept");
        assertThat(TestServer.service(DSLContext.class)
                        .fetchSingle(IDEMPOTENCY_KEYS, IDEMPOTENCY_KEYS.KEY.eq(key))
                        .getReply())
                .isNull();
    }

    @Test
    void everyRouteIsDescribedInOpenApiAndInTheManual() throws IOException {
        JsonNode api = owner().get("/api/openapi.json").ok();
        String manual = Files.readString(Path.of("docs/api.md"));

        assertThat(api.path("paths").propertyNames())
                .contains("/api/experiments/{id}/approve")
                .allSatisfy(path -> {
                    assertThat(api.path("paths").path(path)).as(path).allMatch(operation -> operation.has("summary"));
                    assertThat(manual).contains(path.replaceFirst("^/api", "") + "`");
                });
        assertThat(api.findValuesAsString("$ref"))
                .allMatch(reference -> !api.at(reference.substring(1)).isMissingNode());
        assertThat(each(api.at("/components/schemas/ExperimentView/properties/status/enum"), ""))
                .contains("plan_pending");
        assertThat(each(api.at("/components/schemas/ExperimentView/properties/body/anyOf"), "/type"))
                .containsExactly("string", "null");
    }
}
