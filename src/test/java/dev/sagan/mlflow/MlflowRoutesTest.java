package dev.sagan.mlflow;

import static dev.sagan.testing.TestClient.owner;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.Json;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestClient.Reply;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What the real client never sends, and the search language. {@code MlflowClientSystem} has the rest. */
class MlflowRoutesTest {
    private static String group;

    @BeforeAll
    static void logThreeRuns() {
        group = post("experiments/create", Map.of("name", UUID.randomUUID().toString()))
                .ok()
                .path("experiment_id")
                .asString();
        long time = 0;
        for (List<String> run :
                List.of(List.of("a", "0.9", "sgd"), List.of("b", "0.1", "Adam"), List.of("c", "NaN", "it's; --"))) {
            String id = post(
                            "runs/create", Map.of("experiment_id", group, "run_name", run.get(0), "start_time", ++time))
                    .ok()
                    .at("/run/info/run_id")
                    .asString();
            post(
                            "runs/log-batch",
                            Map.of(
                                    "run_id",
                                    id,
                                    "metrics",
                                    List.of(Map.of("key", "eval/top 1", "value", run.get(1), "timestamp", "5")),
                                    "params",
                                    List.of(Map.of("key", "opt.name", "value", run.get(2))),
                                    "tags",
                                    List.of(Map.of("key", run.get(0), "value", ""))))
                    .ok();
        }
    }

    private static Reply post(String route, Object body) {
        return owner().post(Wire.TRACKING + "/" + route, body);
    }

    private static String error(Reply reply) {
        return reply.status() + " " + reply.json().path("error_code").asString("");
    }

    private static String newRun() {
        return post("runs/create", "{}").ok().at("/run/info/run_id").asString();
    }

    private static Reply search(String filter, String order) {
        return post(
                "runs/search", Map.of("experiment_ids", List.of(group), "filter", filter, "order_by", List.of(order)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~                                                       | start_time                | abc
            ~~                                                       | metrics.`eval/top 1` DESC | abc
            ~~                                                       | metrics."eval/top 1"      | bac
            metrics.`eval/top 1` > 1e-2                              | start_time desc           | ba
            metrics.`eval/top 1` != .1                               | run_name                  | ac
            params.opt.name = "it's; --"                             | run_name                  | c
            params.`opt.name` ILIKE 'a%' AND status = 'RUNNING'      | run_name                  | b
            params.opt.name like 'a\\'                               | run_name                  | ~~
            tags.a IS NULL and attributes.start_time <= 2            | run_name                  | b
            attributes.run_name NOT IN ('a', 'x')                    | tags.mlflow.runName DESC  | cb
            """)
    void runsAreFilteredAndOrdered(String filter, String order, String names) {
        assertThat(String.join("", search(filter, order).ok().findValuesAsString("run_name")))
                .isEqualTo(names);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "loss < 1",
                "params.a = 1",
                "metrics.a = 'x'",
                "metrics.a < 1 or metrics.b < 1",
                "metrics.a < 1 and",
                "datasets.name = 'x'",
                "params.a < 'x'"
            })
    void aFilterThatMeansNothingIsRefused(String filter) {
        assertThat(error(search(filter, "start_time"))).isEqualTo("400 INVALID_PARAMETER_VALUE");
    }

    @Test
    void aPointSentAgainIsKeptOnceAndABatchThatChangesAParamNotAtAll() {
        String id = newRun();
        String batch = """
                {"run_id": "%s", "params": [{"key": "lr", "value": "%s"}],
                 "metrics": [{"key": "loss", "value": "-Infinity", "timestamp": 1, "step": %d},
                             {"key": "loss", "value": NaN, "timestamp": 2}]}""";

        post("runs/log-batch", batch.formatted(id, "0.1", 7)).ok();
        post("runs/log-batch", batch.formatted(id, "0.1", 7)).ok();

        assertThat(error(post("runs/log-batch", batch.formatted(id, "0.2", 8))))
                .isEqualTo("400 INVALID_PARAMETER_VALUE");
        assertThat(owner().get(Wire.TRACKING + "/metrics/get-history?metric_key=loss&run_uuid=" + id)
                        .ok())
                .isEqualTo(Json.MAPPER.readTree("""
                {"metrics": [{"key": "loss", "value": "-Infinity", "timestamp": 1, "step": 7},
                             {"key": "loss", "value": "NaN", "timestamp": 2, "step": 0}]}"""));
    }

    @Test
    void pagesOfAHistoryRepeatNothingWhileEarlierPointsArrive() {
        String id = newRun();
        BiConsumer<Integer, String> log = (time, value) -> post(
                        "runs/log-metric", Map.of("run_id", id, "key", "a", "value", value, "timestamp", time))
                .ok();
        String route = Wire.TRACKING + "/metrics/get-history?metric_key=a&max_results=2&run_id=" + id + "&page_token=";
        log.accept(9, "4");
        List.of("NaN", "2", "1", "2").forEach(value -> log.accept(5, value));

        JsonNode first = owner().get(route).ok();
        log.accept(1, "0");
        JsonNode second =
                owner().get(route + first.path("next_page_token").asString()).ok();

        assertThat(first.findValuesAsString("value")).containsExactly("1.0", "2.0");
        assertThat(second.findValuesAsString("value")).containsExactly("NaN", "4.0");
        assertThat(second.has("next_page_token")).isFalse();
        assertThat(error(owner().get(route + "2"))).isEqualTo("400 INVALID_PARAMETER_VALUE");
    }

    @Test
    void badRequestsGetMlflowsCodes() {
        String files = MlflowArtifactsController.PROXY + "/0/" + newRun() + "/artifacts/";
        String id = newRun();

        assertThat(List.of(
                        post("runs/log-metric", "{"),
                        post("runs/log-metric", "null"),
                        post("runs/log-metric", Map.of("run_id", id, "key", "a", "timestamp", 1)),
                        post("runs/log-metric", Map.of("run_id", id, "key", "a", "value", "high", "timestamp", 1)),
                        post("runs/log-batch", "{\"run_id\": \"" + id + "\", \"metrics\": [null]}"),
                        post("runs/set-tag", Map.of("run_id", id, "key", "k".repeat(251))),
                        post("runs/update", Map.of("run_id", id, "status", "DONE")),
                        post("runs/search", Map.of("page_token", "x")),
                        post("experiments/delete", Map.of("experiment_id", "0")),
                        owner().get(Wire.TRACKING + "/experiments/get"),
                        owner().send("PUT", files + "top5%25.png", "x"),
                        owner().send("PUT", files + "a;b.png", "x"),
                        owner().send("PUT", "/api/2.0/mlflow-artifacts/artifacts/elsewhere/a", "x")))
                .extracting(MlflowRoutesTest::error)
                .containsOnly("400 INVALID_PARAMETER_VALUE");
        assertThat(error(post("runs/delete", Map.of("run_id", "nobody")))).isEqualTo("404 RESOURCE_DOES_NOT_EXIST");
        assertThat(error(post("experiments/update", Map.of("experiment_id", group, "new_name", "Default"))))
                .isEqualTo("400 RESOURCE_ALREADY_EXISTS");
        assertThat(error(post("registered-models/create", "{}"))).isEqualTo("404 ENDPOINT_NOT_FOUND");
    }

    @Test
    void aTokenIsNeededAndMayBeThePasswordOfBasicAuth() {
        String route = Wire.TRACKING + "/experiments/get?experiment_id=0";
        String token = owner().headers().get("Authorization").replace("Bearer ", "");
        Function<String, Reply> basic = pair -> TestClient.anonymous()
                .with("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)))
                .get(route);

        assertThat(basic.apply("anyone:" + token).ok().at("/experiment/name").asString())
                .isEqualTo("Default");
        assertThat(List.of(
                        basic.apply("anyone:wrong"),
                        TestClient.anonymous().get(route),
                        TestClient.anonymous()
                                .send(
                                        "PUT",
                                        "/api/2.0/mlflow-artifacts/artifacts/0/" + newRun() + "/artifacts/a",
                                        "x")))
                .extracting(MlflowRoutesTest::error)
                .containsOnly("401 UNAUTHENTICATED");
    }

    @Test
    void aTokenInAParamIsNotStored() {
        String id = newRun();

        post("runs/log-parameter", Map.of("run_id", id, "key", "hub_token", "value", "hf_" + "a".repeat(34)))
                .ok();

        assertThat(owner().get("/api/metric-runs/" + id)
                        .ok()
                        .at("/run/params/hub_token")
                        .asString())
                .isEqualTo("[redacted]");
    }
}
