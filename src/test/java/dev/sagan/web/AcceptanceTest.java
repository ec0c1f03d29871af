package dev.sagan.web;

import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.timeline.Actor;
import dev.sagan.workflow.Lab;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways by which a wrong number might come to be called useful. */
class AcceptanceTest {
    private static final String PLAN = """
            ## Goal
            Score it.
            ```compute
            command: cp given.json out.json
            outputs: out.json
            ```
            """;

    private static TestRepository repository;
    private static Visitor visitor;

    @BeforeAll
    static void prepare(@TempDir Path folder) {
        repository = TestRepository.create(folder).write("given.json", "{\"score\": 0.5}");
        repository.commit();
        visitor = Visitor.signedIn(TestServer.shared());
    }

    @Test
    void anInventedNumberPassesByNoRoute() {
        CleanResult result = run();
        String experiment = "/api/experiments/" + result.source().experimentId();
        edit(result, "It is 0.95.");

        assertThat(accept(result.href(), 2).text()).contains("This result cannot be accepted yet");
        assertThat(owner().patch(experiment, Map.of("status", "completed")).status())
                .isEqualTo(409);
        assertThat(owner().patch("/api" + result.href(), Map.of("status", "approved"))
                        .status())
                .isEqualTo(409);
        assertThat(moveToDone("experiment", result.source().experimentId())).isEqualTo("409 decision_required");

        edit(result, "It is {{out.json:score}}.");
        assertThat(accept(result.href(), 2).text()).contains("The text changed after you opened it");

        String onExperiment = file(result, "experimentId", result.source().experimentId());
        assertThat(owner().post(experiment + "/promote", Map.of("verdict", "useful"))
                        .refusal())
                .isEqualTo("409 unbound_numbers");
        owner().patch("/api/clean-results/" + onExperiment, Map.of("claim", "It is high."))
                .ok();
        assertThat(accept("/clean-results/" + onExperiment, 2).status()).isEqualTo(303);

        UUID invented = service(CleanResults.class).versions(result.id()).get(1).id();
        assertThat(visitor.submit(result.href() + "/restore", Map.of("version", invented))
                        .text())
                .contains("a new version must pass its checks");

        String late = file(result, "runId", result.source().runId());
        assertThat(moveToDone("clean_result", late)).isEqualTo("409 unbound_numbers");
        assertThat(visitor.read(result.href())).contains("Accepted as useful");
        assertThat(visitor.read("/clean-results/" + late)).doesNotContain("Accepted as useful");
        assertThat(StringUtils.substringBetween(visitor.read("/clean-results"), "id=\"result-" + late, "</li>"))
                .doesNotContain("Useful");
    }

    @Test
    void aNumberFromARunThatNoLongerStandsBlocksUntilItIsFilledInAgain() {
        CleanResult replaced = run();
        edit(replaced, "It is {{out.json:score}}.");
        CleanResult result = run();
        CleanResults results = service(CleanResults.class);
        results.edit(result.id(), text -> results.get(replaced.id()).text(), Actor.SYSTEM);

        assertThat(accept(result.href(), 2).text()).contains("is from a run that no longer stands");

        edit(result, "It is {{out.json:score}}.");
        assertThat(accept(result.href(), 3).status()).isEqualTo(303);
    }

    private static CleanResult run() {
        return service(CleanResults.class)
                .ofExperiment(Lab.run(PLAN, repository).id())
                .getFirst();
    }

    private static void edit(CleanResult result, String claim) {
        owner().patch("/api" + result.href(), Map.of("claim", claim)).ok();
    }

    private static TestClient.Reply accept(String page, int version) {
        return visitor.submit(page, Map.of("useful", true, "version", version));
    }

    private static String moveToDone(String kind, Object id) {
        return owner().post("/api/pipeline/advance", Map.of("kind", kind, "id", id, "toStage", "done"))
                .refusal();
    }

    /** Another result on the same output, with an invented number. */
    private static String file(CleanResult beside, String field, UUID id) {
        List<UUID> outputs = List.of(
                service(CleanResults.class).artifacts(beside.id()).getFirst().id());
        return owner().post(
                        "/api/clean-results",
                        Map.of(
                                "title",
                                "Filed",
                                "claim",
                                "It is 0.95.",
                                "bodyMd",
                                "So it is.",
                                "artifactIds",
                                outputs,
                                field,
                                id))
                .ok()
                .at("/cleanResult/id")
                .asString();
    }
}
