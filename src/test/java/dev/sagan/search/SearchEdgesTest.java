package dev.sagan.search;

import static dev.sagan.platform.schema.Tables.RUNS;
import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.access.Account;
import dev.sagan.cli.TestShell;
import dev.sagan.platform.Secrets;
import dev.sagan.testing.Guests;
import dev.sagan.testing.TestClient;
import dev.sagan.timeline.Entity;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jooq.DSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The search as the API, the pages and the command line give it. */
class SearchEdgesTest {
    private final String word = SearchTest.newWord();

    @Test
    void aGuestFindsOnlyWordsThatTheirOwnPagesShow() {
        String secret = SearchTest.newWord();
        String shared = file(Map.of(
                        "title", word + " shared", "body", "Visible aardvark <!-- hidden marmot --> " + secret))
                .at("/experiment/id")
                .asString();
        file(Map.of("title", word + " private aardvarc"));
        String path = "/api/experiments/" + shared;
        owner().patch(path, Map.of("planMd", "## Method\nAn okapi.\n\n## Budget\nA costly narwhal.\n"));
        owner().post(path + "/workflow-events", Map.of("markerType", "epm:note", "note", "A private pangolin"));
        owner().post(
                        "/api/comments",
                        Map.of("entityKind", "experiment", "entityId", shared, "body", "A commented capybara"));
        TestClient guest = Guests.of(Entity.experiment(UUID.fromString(shared)), Account.Role.VIEWER)
                .client();
        service(Secrets.class).put("test/search", secret);
        try {
            assertThat(List.of("", "aardvark", "okapi", "capybara", "-narwhal", "aardvarc"))
                    .allSatisfy(query -> assertThat(search(guest, query).findValuesAsString("id"))
                            .as(query)
                            .containsExactly(shared));
            assertThat(List.of("narwhal", "pangolin", "marmot", "private", secret))
                    .allSatisfy(query -> {
                        assertThat(search(owner(), query).path("hits"))
                                .as(query)
                                .isNotEmpty();
                        assertThat(search(guest, query).toString())
                                .as(query)
                                .isEqualTo(search(guest, "zzzz").toString());
                    });
            assertThat(search(guest, "pangolim").path("corrections")).isEmpty();
            assertThat(guest.get("/search?q=aardvark").text())
                    .contains("/shared/experiment/" + shared, "<mark>aardvark</mark>")
                    .doesNotContain(secret, "marmot", "private");
            assertThat(guest.get("/api/search?project=any").status()).isEqualTo(400);
        } finally {
            service(Secrets.class).delete("test/search");
        }
    }

    @Test
    void theApiThePageTheBoxAndTheCommandAgree(@TempDir Path folder) {
        JsonNode filed = file(Map.of("title", word + " <i>axolotl", "body", "If a < b & axolotls \u001b[31mswim"))
                .path("experiment");
        String name = "#" + filed.path("number").asInt();

        JsonNode hit = search(owner(), "axoltol").at("/hits/0");
        TestShell.Result printed =
                TestShell.onSharedServer(folder).run("search", word, "axoltol", "--kind", "experiment");

        assertThat(hit.path("id")).isEqualTo(filed.path("id"));
        assertThat(hit.path("meta").asString()).isEqualTo("Experiment · proposed");
        assertThat(hit.at("/snippet/pieces/1").toString()).isEqualTo("{\"text\":\"axolotls\",\"matches\":true}");
        assertThat(List.of("/search", "/search/choices"))
                .allSatisfy(page -> assertThat(
                                owner().get(page + "?q=axolotl+" + word).text())
                        .contains("&lt;i&gt;<mark>axolotl</mark>", "If a &lt; b &amp; "));
        assertThat(printed.out())
                .startsWith(name + " " + word + " <i>axolotl")
                .contains("Idea: If a < b")
                .doesNotContain("\u001b");
        assertThat(printed.err()).contains("Took \"axoltol\" for \"axolotl\"");
        assertThat(owner().get("/search?q=kind:banana").text()).contains("There is no kind", "value=\"kind:banana\"");
        assertThat(owner().get("/api/search?q=" + "a".repeat(501)).status()).isEqualTo(400);
    }

    @Test
    void filingAnIdeaShowsWhatFoundNothingBefore(@TempDir Path folder) {
        JsonNode earlier = file(Map.of("title", "Does " + word + " reduce sycophancy?", "status", "completed"))
                .path("experiment");
        service(DSLContext.class)
                .insertInto(RUNS)
                .set(RUNS.ID, UUID.randomUUID())
                .set(RUNS.EXPERIMENT_ID, UUID.fromString(earlier.path("id").asString()))
                .set(RUNS.CLASSIFICATION, "not_useful")
                .execute();
        String row = "#" + earlier.path("number").asInt() + "\\s+found nothing\\s+Does " + word;
        String title = "Reducing sycophancy with " + word;
        TestShell shell = TestShell.onSharedServer(folder);

        JsonNode filed = owner().post("/api/experiments?similar=true", Map.of("title", title))
                .ok();

        assertThat(filed.at("/similar/0/outcome").asString()).isEqualTo("nothing");
        assertThat(List.of(
                        "/search/similar?title=" + URLEncoder.encode(title, UTF_8),
                        "/e/experiment/" + filed.at("/experiment/id").asString()))
                .allSatisfy(page -> assertThat(owner().get(page).text()).contains("Does " + word, "Found nothing"));
        assertThat(shell.run("similar", title).out()).containsPattern(row);
        assertThat(shell.run("similar", filed.at("/experiment/number").asString())
                        .out())
                .containsPattern(row)
                .doesNotContain(title);
        assertThat(shell.run("new", title).err()).containsPattern(row);
        assertThat(file(Map.of("title", title)).path("similar"))
                .as("an import does not wait for the index")
                .isEmpty();
    }

    @Test
    void publishedPagesAndMetricRunsAreFoundToo() {
        owner().post(
                        "/api/artifacts/publish",
                        Map.of("slug", word, "title", "A page", "bodyMd", "<p>On " + word + "</p>"))
                .ok();
        String run = owner().post(
                        "/api/2.0/mlflow/runs/create",
                        Map.of("experiment_id", "0", "run_name", "sweep", "start_time", 1))
                .ok()
                .at("/run/info/run_id")
                .asString();
        owner().post("/api/2.0/mlflow/runs/log-parameter", Map.of("run_id", run, "key", "data", "value", word))
                .ok();

        assertThat(search(owner(), "").findValuesAsString("title")).containsExactlyInAnyOrder("A page", "sweep");
    }

    private static JsonNode file(Map<String, String> idea) {
        return owner().post("/api/experiments", idea).json();
    }

    private JsonNode search(TestClient client, String query) {
        return client.get("/api/search?q=" + URLEncoder.encode(word + " " + query, UTF_8))
                .json();
    }
}
