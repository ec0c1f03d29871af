package dev.sagan.compute.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.testing.SaganProcess;
import dev.sagan.testing.Sshd;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A real server process, killed with {@code kill -9} while one job runs over ssh and sbatch has not answered for another. */
class RemoteCrashSystem {
    private static final String PLAN = """
            ## Goal

            Outlive the server.

            ```compute
            - name: ssh
              backend: box
              command: |
                echo ssh >> '%1$s/starts'
                until [ -e '%1$s/gate' ]; do sleep 0.1; done; echo done > ssh.txt
              outputs: [ssh.txt]
              maxMinutes: 5
            - name: slurm
              backend: cluster
              command: |
                echo "slurm${LAB_API_KEY-}" >> '%1$s/starts'; echo done > slurm.txt
              outputs: [slurm.txt]
            ```
            """;

    @Test
    void jobsOutliveAKilledServerAndAreSubmittedOnce(@TempDir Path folder) throws IOException {
        Path home = folder.resolve("home");
        Path starts = Files.createFile(folder.resolve("starts"));
        Path plan = Files.writeString(folder.resolve("plan.md"), PLAN.formatted(folder));
        Path repository = TestRepository.create(folder.resolve("repo")).folder();
        try (var cluster = new TestCluster(folder.resolve("slurm"));
                var sshd = new Sshd(folder.resolve("box"), Map.of())) {
            Map<String, String> environment = Map.of("PATH", cluster.path());
            Path submitted = folder.resolve("submitted");
            // Slurm gets the job, and its number is never told.
            cluster.replace("sbatch", "real --hold \"$@\" >>'" + submitted + "'; exec sleep 600");
            try (SaganProcess first = SaganProcess.serve(home, 0, environment)) {
                TestClient client = first.client();
                add(client, Map.of("name", "cluster", "kind", "slurm"));
                add(
                        client,
                        Map.of(
                                "name",
                                "box",
                                "kind",
                                "ssh",
                                "host",
                                Sshd.HOST,
                                "sshConfig",
                                sshd.clientConfig().toString()));
                try (SaganProcess run = SaganProcess.start(
                        home, "run", plan.toString(), "--repo", repository.toString(), "--yes", "--detach")) {
                    assertThat(run.awaitExit()).as(run.errors()).isZero();
                }
                Lab.until(() -> Files.size(starts) > 0 && Files.exists(submitted) && Files.size(submitted) > 0);
                List<ProcessHandle> submitters = ProcessHandle.current()
                        .descendants()
                        .filter(process ->
                                process.info().commandLine().orElse("").contains("name=sagan-"))
                        .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
                        .toList();
                assertThat(submitters).isNotEmpty();
                first.kill();
                submitters.forEach(ProcessHandle::destroyForcibly);
            }
            cluster.restore("sbatch");
            Lab.until(() -> !Files.exists(home.resolve("postgres/data/postmaster.pid")));

            try (SaganProcess second = SaganProcess.serve(home, 0, environment)) {
                TestClient client = second.client();
                String jobs =
                        "/api/experiments/" + experiment(client).path("id").asString() + "/jobs";
                Lab.until(() -> client.get(jobs).text().contains("JobHeld"));
                cluster.run("scontrol release " + Files.readString(submitted).strip());
                Files.createFile(folder.resolve("gate"));
                Lab.until(() -> experiment(client).path("turn").asString().startsWith("Owner"));

                assertThat(experiment(client).path("status").asString()).isEqualTo("awaiting_promotion");
                assertThat(Files.readAllLines(starts)).containsExactly("ssh", "slurm");
                assertThat(cluster.run("squeue --noheader --states=all")).hasLineCount(1);
            }
        }
    }

    private static void add(TestClient client, Map<String, String> backend) {
        client.post("/api/backends", backend).ok();
    }

    private static JsonNode experiment(TestClient client) {
        return client.get("/api/experiments/by-number/1").ok().path("experiment");
    }
}
