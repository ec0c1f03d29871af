package dev.sagan.compute;

import static dev.sagan.platform.schema.Tables.JOBS;
import static dev.sagan.testing.TestServer.service;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.artifacts.BlobStore;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.inbox.MachineAlerts;
import dev.sagan.platform.database.Changes;
import dev.sagan.spend.Ledger;
import dev.sagan.spend.Source;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.Timeline;
import dev.sagan.timeline.WorkflowEvent;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jooq.DSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One running job hands its variables to the test, which reports in its name. */
class JobReportsTest {
    private static final String ROUTE = "/api/runpods/progress";

    @TempDir
    Path folder;

    private Experiment experiment;
    private List<String> told;
    private String token;
    private TestClient pod;

    @BeforeEach
    void startAJob() throws IOException {
        String compute = """
                estimatedMinutes: 90.5
                command: |
                  echo "token $SAGAN_POD_PROGRESS_TOKEN"
                  echo '{"progressPct": 1}' >> "$SAGAN_PROGRESS_FILE"
                  printenv SAGAN_POD_PROGRESS_TOKEN SAGAN_PROGRESS_URL SAGAN_ESTIMATED_MINUTES SAGAN_USER_CMD_B64 > %1$s/told
                  until [ -e %1$s/done ]; do sleep 0.1; done
                """.formatted(folder);
        experiment = Lab.approve(Lab.propose(Lab.plan(compute), TestRepository.create(folder.resolve("repo"))));
        Lab.until(() -> Files.exists(folder.resolve("told"))
                && Files.readAllLines(folder.resolve("told")).size() == 4
                && job().signs().progressPct() != null
                && job().signs().logBytes() > 0
                && Lab.current(experiment).status() == Status.RUNNING);
        told = Files.readAllLines(folder.resolve("told"));
        token = told.getFirst();
        pod = TestClient.anonymous().bearer(token);
    }

    @AfterEach
    void endIt() throws IOException {
        Files.writeString(folder.resolve("done"), "");
        Lab.settled(experiment);
    }

    @Test
    void aTokenIsGoodForItsJobsReportsWhileItRunsAndForNothingElse() throws IOException {
        assertThat(told.subList(1, 3)).containsExactly(TestServer.shared().url() + ROUTE, "90");
        assertThat(Base64.getDecoder().decode(told.getLast()))
                .asString(UTF_8)
                .isEqualTo(job().launch().command());
        assertThat(service(DSLContext.class).fetch(JOBS).formatCSV()).doesNotContain(token);
        assertThat(pod.get("/api/experiments").status()).isEqualTo(403);

        TestClient nobody = TestClient.anonymous();
        Map<String, Object> report = Map.of("progressPct", 5);
        assertThat(nobody.post(ROUTE, report).refusal()).isEqualTo("401 missing_token");
        assertThat(TestClient.owner().post(ROUTE, report).refusal()).isEqualTo("403 invalid_token");
        assertThat(pod.post(ROUTE, Map.of("progressPct", 5, "podId", "another")).refusal())
                .isEqualTo("403 invalid_token");
        assertThat(nobody.post(ROUTE, Map.of("progressPct", 5, "token", token))
                        .ok()
                        .path("podId")
                        .asString())
                .isEqualTo(job().id().toString());
        assertThat(List.of(
                        Map.of("heartbeat", true),
                        Map.of("progressPct", 100.5),
                        Map.of("progressPct", "half"),
                        Map.of("estimatedRemainingMinutes", 43_201),
                        Map.of("estimatedRemainingMinutes", 1.5),
                        Map.of("status", "s".repeat(81)),
                        Map.of("message", "m".repeat(2_001)),
                        Map.of("errorTail", "e".repeat(16_385)),
                        Map.of("costUsd", -1)))
                .allSatisfy(bad -> assertThat(nobody.post(ROUTE, bad).refusal()).isEqualTo("400 invalid_input"));

        pod.post(ROUTE, Map.of("kind", "eval", "body", "x".repeat(1_989) + " " + token, "ts_unix", 1.7e9))
                .ok();
        pod.post(ROUTE, Map.of("kind", "step", "body", Map.of("loss", 2), "ts_unix", 1_700_000_000))
                .ok();
        pod.post(ROUTE, Map.of("kind", "log", "body", "y".repeat(3_000))).ok();
        assertThat(notes())
                .as("the older reporter's, masked before they are cut")
                .startsWith(
                        "log · " + "y".repeat(1_999) + "…",
                        "step · {\"loss\":2}",
                        "eval · " + "x".repeat(1_989) + " [redacted]");

        endIt();
        assertThat(pod.post(ROUTE, report).refusal()).isEqualTo("403 invalid_token");
        assertThat(service(BlobStore.class).file(job().logSha256()))
                .content()
                .contains("token ****")
                .doesNotContain(token);
    }

    @Test
    void reportsShowOnTheJobAndOnlyAFewReachTheTimeline() {
        pod.post(ROUTE, Map.of("heartbeat", true, "estimatedRemainingMinutes", 80, "costUsd", 0.25))
                .ok();
        assertThat(notes()).isEmpty();
        assertThat(Lab.current(experiment)
                        .planJson()
                        .at("/saganUi/estimatedRemainingMinutes")
                        .asInt())
                .isEqualTo(80);

        pod.post(
                        ROUTE,
                        Map.of(
                                "progressPct",
                                40,
                                "estimatedRemainingMinutes",
                                12,
                                "status",
                                "training",
                                "message",
                                "as " + token))
                .ok();
        assertThat(notes()).containsExactly("40% · 12m remaining · training · as [redacted]");
        Instant beat = job().signs().lastHeartbeatAt();
        Lab.until(() -> job().signs().lastHeartbeatAt().isAfter(beat));
        assertThat(job().signs().progressPct())
                .as("the file's older line does not undo it")
                .isEqualTo(40);

        IntStream.range(50, 70)
                .parallel()
                .forEach(pct -> pod.post(ROUTE, Map.of("progressPct", pct, "costUsd", 0.75))
                        .ok());
        pod.post(ROUTE, "{\"progressPct\": null, \"errorTail\": \"Traceback\\nValueError\\n\"}")
                .ok();
        assertThat(notes()).hasSize(11).startsWith("err: ValueError");
        assertThat(job().signs().progressPct()).isNull();
        assertThat(service(Ledger.class)
                        .totals(Entity.experiment(experiment.id()))
                        .get(Source.JOB_API))
                .isEqualByComparingTo("0.75");
    }

    @Test
    void openPagesAreToldWhenAQuietJobNearsItsDeadline() {
        service(DSLContext.class)
                .update(JOBS)
                .set(JOBS.STARTED_AT, Instant.now().minus(job().deadline()).plusSeconds(600))
                .where(JOBS.ID.eq(job().id()))
                .execute();
        Lab.until(() -> service(DSLContext.class).fetchValue(JOBS.DEADLINE_WARNED, JOBS.ID.eq(job().id())));

        // Again, now that the job's own start has nothing more to announce.
        AtomicInteger changes = new AtomicInteger();
        try (var subscription = service(Changes.class).subscribe(experiment.id()::equals, changes::incrementAndGet)) {
            service(DSLContext.class)
                    .update(JOBS)
                    .set(JOBS.DEADLINE_WARNED, false)
                    .where(JOBS.ID.eq(job().id()))
                    .execute();
            Lab.until(() -> changes.get() > 0);
        }
        assertThat(service(MachineAlerts.class).all())
                .anyMatch(alert -> alert.toString().contains("deadline-" + experiment.id()));
    }

    private Job job() {
        return Lab.jobs(experiment).getFirst();
    }

    private List<String> notes() {
        return service(Timeline.class).latest(experiment.id(), 200, 0).stream()
                .filter(event -> event.marker().equals(Optional.of("epm:progress")))
                .map(WorkflowEvent::note)
                .toList();
    }
}
