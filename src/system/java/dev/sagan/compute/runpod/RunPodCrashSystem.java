package dev.sagan.compute.runpod;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.Sha256;
import dev.sagan.testing.SaganProcess;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RunPodCrashSystem {
    @Test
    void aPodWhoseCreateTheServerDidNotLiveToRecordIsAdopted(@TempDir Path folder) throws IOException {
        Path home = folder.resolve("my home");
        Path plan = Files.writeString(
                folder.resolve("plan.md"),
                Lab.plan("backend: runpod\ncommand: echo once >> out.txt\noutputs: [out.txt]\n" + RunPodBench.H100));
        Path repository = TestRepository.create(folder.resolve("repo")).folder();
        try (StandInRunPod runpod = new StandInRunPod(folder)) {
            runpod.mishaps.add(StandInRunPod.Mishap.MADE_BUT_NO_ANSWER);
            try (SaganProcess first = SaganProcess.serve(home, 0)) {
                var backend = Map.of(
                        "name",
                        "runpod",
                        "kind",
                        "runpod",
                        "accounts",
                        List.of("team"),
                        "apiUrl",
                        runpod.url(),
                        "keys",
                        Map.of("team", StandInRunPod.key("team")));
                first.client().post("/api/backends", backend).ok();
                try (SaganProcess run = SaganProcess.start(
                        home, "run", plan.toString(), "--repo", repository.toString(), "--yes", "--detach")) {
                    assertThat(run.awaitExit()).as(run.errors()).isZero();
                }
                Lab.until(runpod.mishaps::isEmpty);
                first.kill();
            }
            Lab.until(() -> !Files.exists(home.resolve("postgres/data/postmaster.pid")));

            try (SaganProcess second = SaganProcess.serve(home, 0)) {
                TestClient client = second.client();
                Lab.until(() -> experiment(client).path("turn").asString().startsWith("Owner"));

                assertThat(experiment(client).path("status").asString()).isEqualTo("awaiting_promotion");
                assertThat(client.get("/api/experiments/"
                                        + experiment(client).path("id").asString() + "/outputs")
                                .text())
                        .contains(Sha256.of("once\n"));
                assertThat(runpod.pods()).hasSize(1);
                Lab.until(() -> runpod.pods().getFirst().status().equals("EXITED"));
            }
        }
    }

    private static JsonNode experiment(TestClient client) {
        return client.get("/api/experiments/by-number/1").ok().path("experiment");
    }
}
