package dev.sagan.api;

import static dev.sagan.testing.TestClient.owner;
import static org.awaitility.Awaitility.await;

import dev.sagan.testing.TestRepository;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** What the API's tests do again and again. An experiment is known by its path. */
final class Routes {
    static final String EXPERIMENTS = "/api/experiments";

    private Routes() {}

    static String plan(String command) {
        return """
                ## Goal

                Score three seeds.

                ```compute
                name: score
                command: |
                  %s
                outputs: ["out/*"]
                ```

                ```predictions
                - {id: H1, claim: Scores are positive, data: out/scores.csv, value: score, estimate: mean, cluster: seed, expect: "> 0"}
                ```
                """.formatted("mkdir out; printf 'seed,score\\n1,10\\n2,11\\n3,12\\n' >out/scores.csv; " + command);
    }

    static String file(Map<String, ?> fields) {
        return pathOf(owner().post(EXPERIMENTS, fields).ok());
    }

    static String propose(String plan, Path folder) {
        TestRepository.create(folder);
        return pathOf(owner().post(EXPERIMENTS + "/propose", Map.of("planMd", plan, "repository", folder.toString()))
                .ok());
    }

    static String seal(String experiment) {
        return owner().get(experiment).ok().at("/seal/hash").asString();
    }

    static JsonNode fields(String experiment) {
        return owner().get(experiment).ok().path("experiment");
    }

    static UUID id(String experiment) {
        return UUID.fromString(experiment.substring(EXPERIMENTS.length() + 1));
    }

    /** Waits until it is the owner's turn again, and returns the status. */
    static String settled(String experiment) {
        return await().pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofMinutes(2))
                .until(
                        () -> owner().get(experiment + "/progress").ok(),
                        progress -> !progress.path("working").asBoolean()
                                && progress.path("unfinishedJobs").asInt() == 0)
                .path("status")
                .asString();
    }

    static List<String> each(JsonNode list, String pointer) {
        return list.valueStream().map(item -> item.at(pointer).asString("")).toList();
    }

    private static String pathOf(JsonNode reply) {
        return EXPERIMENTS + "/" + reply.at("/experiment/id").asString();
    }
}
