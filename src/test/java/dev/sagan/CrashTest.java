package dev.sagan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sagan.platform.Sha256;
import dev.sagan.testing.SaganProcess;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Real server processes, killed with {@code kill -9}. */
class CrashTest {
    // Each job notes that it began, then waits for the test to let it end.
    private static final String PLAN = """
            ## Goal

            Outlive the server.

            ```compute
            - name: wait
              matrix: {GATE: [while-down, after-restart]}
              env: {SIGNALS: '%s'}
              command: |
                echo "$GATE${LAB_API_KEY-}" >> "$SIGNALS/starts"
                printf '{"loss": 3}\\n{"loss": 2}\\n{"lo' >> "$SAGAN_METRICS_FILE"
                until [ -e "$SIGNALS/$GATE" ]; do sleep 0.1; done
                echo 'ss": 1}' >> "$SAGAN_METRICS_FILE"
                echo "$GATE" > gate.txt
                echo "[${#GATE}]" > length.json
              outputs: [gate.txt, length.json]
              maxMinutes: 5
            - name: join
              needs: [wait]
              when: [G1]
              command: cat "$SAGAN_INPUTS"/wait/*/gate.txt > both.txt
              outputs: [both.txt]
            ```
            ```predictions
            - {id: G1, data: length.json, value: value, estimate: mean, cluster: row, interval: none, minN: 2, expect: "> 11"}
            ```
            """;

    @Test
    void jobsOutliveAKilledServerAndRunOnce(@TempDir Path folder) throws IOException {
        Path home = folder.resolve("my home");
        Path starts = Files.createFile(folder.resolve("starts"));
        Path plan = Files.writeString(folder.resolve("plan.md"), PLAN.formatted(folder));
        Path repository = TestRepository.create(folder.resolve("repo")).folder();
        try (SaganProcess first = SaganProcess.serve(home, 0)) {
            first.client()
                    .patch("/api/backends/local", Map.of("maxParallelJobs", 2))
                    .ok();
            try (SaganProcess run = SaganProcess.start(
                    home, "run", plan.toString(), "--repo", repository.toString(), "--yes", "--detach")) {
                assertThat(run.awaitExit()).as(run.errors()).isZero();
            }
            until(() -> Files.readAllLines(starts).size() == 2);
            until(() -> first.client().get("/api/metric-runs").ok().path("runs").size() == 2);
            first.kill();
        }
        until(() -> !Files.exists(home.resolve("postgres/data/postmaster.pid")));
        Files.createFile(folder.resolve("while-down"));
        until(() -> anyJobHasEnded(home));

        try (SaganProcess second = SaganProcess.serve(home, 0)) {
            TestClient client = second.client();
            assertThat(experiment(client).path("status").asString()).isIn("queued", "running");
            Files.createFile(folder.resolve("after-restart"));
            until(() -> experiment(client).path("turn").asString().startsWith("Owner"));

            assertThat(experiment(client).path("status").asString()).isEqualTo("awaiting_promotion");
            assertThat(Files.readAllLines(starts)).containsExactlyInAnyOrder("while-down", "after-restart");
            String path = "/api/experiments/" + experiment(client).path("id").asString();
            assertThat(client.get(path + "/jobs").ok().path("jobs")).hasSize(3);
            assertThat(client.get(path + "/outputs").text()).contains(Sha256.of("while-down\nafter-restart\n"));
            until(() -> !client.get("/api/metric-runs").text().contains("running"));
            assertThat(client.get("/api/metric-runs").ok().findValuesAsString("points"))
                    .containsExactly("3", "3");
        }
    }

    private static JsonNode experiment(TestClient client) {
        return client.get("/api/experiments/by-number/1").ok().path("experiment");
    }

    private static boolean anyJobHasEnded(Path home) throws IOException {
        try (Stream<Path> jobs = Files.list(home.resolve("jobs"))) {
            return jobs.anyMatch(job -> Files.exists(job.resolve("job/exit")));
        }
    }

    private static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(2)).until(condition);
    }
}
