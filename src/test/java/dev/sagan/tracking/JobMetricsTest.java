package dev.sagan.tracking;

import static dev.sagan.platform.schema.Tables.JOBS;
import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.cli.TestShell;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobEnded;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.mcp.ToolClient;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.workflow.Lab;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jooq.DSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class JobMetricsTest {
    private static final String MLFLOW = "/api/2.0/mlflow/";

    @TempDir
    Path folder;

    private static List<MetricRun> runs(Experiment experiment) {
        return service(MetricRuns.class).list(experiment.id(), RunQuery.newest("", 10, 0));
    }

    private Experiment start(String compute) {
        return Lab.approve(Lab.propose(Lab.plan(compute), TestRepository.create(folder.resolve("repo"))));
    }

    @Test
    void theFileIsReadAsItGrowsAndToItsEndOnce() throws IOException {
        Path go = folder.resolve("go");
        Experiment experiment = start("""
                name: train
                matrix: {LR: [1e-4]}
                command: |
                  printf '{"step": 1, "loss": 4}\\nnot json\\n{"step": 2, "lo' >> "$SAGAN_METRICS_FILE"
                  until [ -e %s ]; do sleep 0.1; done
                  printf 'ss": NaN}\\n' >> "$SAGAN_METRICS_FILE"
                  head -c 5000000 /dev/zero >> "$SAGAN_METRICS_FILE"
                  printf '\\n{"step": 3, "loss": 0.123456}' >> "$SAGAN_METRICS_FILE"
                """.formatted(go));

        Lab.until(() -> !runs(experiment).isEmpty());
        MetricRun live = runs(experiment).getFirst();
        assertThat(live.status()).isEqualTo(MetricRunStatus.RUNNING);
        assertThat(live.params()).isEqualTo(Map.of("LR", "1e-4"));
        assertThat(live.metrics().get("loss").value()).isEqualTo(4);

        Files.createFile(go);
        Lab.until(() -> runs(experiment).getFirst().status() == MetricRunStatus.FINISHED);
        // As after a crash, when the task runs again.
        service(JobMetrics.class)
                .run(new JobEnded(
                        live.id(),
                        service(DSLContext.class)
                                .fetchSingle(JOBS, JOBS.ID.eq(live.id()))
                                .getMetricsSha256()));

        JsonNode curve = owner().get("/api/metric-runs/curves?key=loss&run=" + live.id())
                .ok()
                .at("/curves/0");
        assertThat(curve.path("total").asInt()).isEqualTo(3);
        assertThat(curve.path("values")).hasToString("[4.0,\"NaN\",0.123456]");
        assertThat(Lab.settled(experiment).status()).isEqualTo(Status.AWAITING_PROMOTION);

        TestShell shell = TestShell.onSharedServer(folder);
        String number = String.valueOf(experiment.number());
        assertThat(shell.run("metrics", number).succeeded().out())
                .contains(
                        "train/0  finished",
                        "= 1e-4",
                        "0.12346",
                        "2 bad lines",
                        "Line 2 is not valid JSON.",
                        "Line 4 is longer than 1 MiB.");
        assertThat(shell.run("metrics", "--run", live.id().toString(), "--key", "loss")
                        .succeeded()
                        .out())
                .contains("train/0  2  NaN");
        assertThat(shell.run("metrics", number, "--key", "los").err()).contains("Logged so far: loss.");
        try (ToolClient client = ToolClient.overHttp(TestServer.shared())) {
            assertThat(client.call("read_metrics", Map.of("number", experiment.number(), "key", "loss"))
                            .at("/curves/0"))
                    .hasToString(curve.toString());
        }
    }

    @Test
    void twoReadersOfOnePieceStoreItOnce() throws IOException {
        Experiment experiment = Lab.settled(start("command: 'true'"));
        Job job = Lab.jobs(experiment).getFirst();
        JobMetrics reader = service(JobMetrics.class);
        byte[] file = "{\"loss\": 1}\n{\"loss\": 2}\n".getBytes(UTF_8);

        reader.follow(job, file.length, offset -> {
            reader.follow(job, file.length, overtaking -> new ByteArrayInputStream(file));
            return new ByteArrayInputStream(file);
        });
        reader.follow(job, 3, offset -> InputStream.nullInputStream());

        assertThat(runs(experiment).getFirst().metrics().get("loss").points()).isEqualTo(2);
        assertThat(runs(experiment).getFirst().problems())
                .singleElement()
                .asString()
                .contains("became shorter");
    }

    @Test
    void aJobsTokenReachesOnlyItsOwnRunsWhichEndWithIt() throws IOException {
        Path told = folder.resolve("told");
        Experiment experiment = start("""
                command: |
                  printf '%%s\\n' "$MLFLOW_TRACKING_URI" "$MLFLOW_TRACKING_TOKEN" > %1$s.draft; mv %1$s.draft %1$s
                  while [ -e %1$s ]; do sleep 0.1; done; exit 3
                """.formatted(told));
        Lab.until(() -> Files.exists(told));
        List<String> variables = Files.readAllLines(told);
        TestClient job = new TestClient(URI.create(variables.getFirst()), Map.of()).bearer(variables.getLast());
        String others = owner().post(MLFLOW + "runs/create", "{}")
                .ok()
                .at("/run/info/run_id")
                .asString();
        String own = job.post(MLFLOW + "runs/create", "{}")
                .ok()
                .at("/run/info/run_id")
                .asString();
        Map<String, Object> write = Map.of("run_id", others, "key", "loss", "value", "1", "timestamp", 1);
        String file = "/api/2.0/mlflow-artifacts/artifacts/0/" + others + "/artifacts/a";

        assertThat(List.of(
                        job.get(MLFLOW + "runs/get?run_id=" + others),
                        job.get(MLFLOW + "metrics/get-history?metric_key=a&run_id=" + others),
                        job.post(MLFLOW + "runs/log-metric", write),
                        job.post(MLFLOW + "runs/set-tag", write),
                        job.post(MLFLOW + "runs/delete", write),
                        job.post(MLFLOW + "logged-models", Map.of("source_run_id", others)),
                        job.send("PUT", file, "x"),
                        job.get(file),
                        job.post(MLFLOW + "experiments/delete", Map.of("experiment_id", "0")),
                        job.post(MLFLOW + "experiments/set-experiment-tag", Map.of("experiment_id", "0", "key", "a"))))
                .allSatisfy(reply -> assertThat(reply.text()).contains("PERMISSION_DENIED"));
        assertThat(job.post(MLFLOW + "runs/search", Map.of("experiment_ids", List.of("0")))
                        .ok()
                        .findValuesAsString("run_id"))
                .containsExactly(own);
        assertThat(job.get("/api/metric-runs").status()).isEqualTo(401);

        Files.delete(told);
        Lab.until(() -> runs(experiment).getFirst().status() == MetricRunStatus.FAILED);
        assertThat(job.get(MLFLOW + "runs/get?run_id=" + own).status()).isEqualTo(401);
    }
}
