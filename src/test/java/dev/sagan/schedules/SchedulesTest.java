package dev.sagan.schedules;

import static dev.sagan.platform.schema.Tables.DAILY_LOG_ENTRIES;
import static dev.sagan.platform.schema.Tables.SCHEDULE_SETTINGS;
import static dev.sagan.platform.schema.Tables.SCHEDULE_TIMES;
import static dev.sagan.schedules.ScheduledJob.Kind.WEEKLY_DIGEST;
import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.agents.AgentProviders;
import dev.sagan.cli.TestShell;
import dev.sagan.journal.DailyLog;
import dev.sagan.journal.Digest;
import dev.sagan.journal.Digests;
import dev.sagan.journal.LogEntry;
import dev.sagan.platform.schema.tables.records.ScheduledRunsRecord;
import dev.sagan.testing.TestClient;
import dev.sagan.workflow.Lab;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.jooq.DSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The clock's time is an argument, so these tests live in weeks of their own, far ahead. */
class SchedulesTest {
    private final Schedules schedules = service(Schedules.class);
    private final OwnersCalendar calendar = service(OwnersCalendar.class);

    @BeforeEach
    void liveInAuckland() {
        service(AgentProviders.class).disable();
        owner().patch("/api/schedules", Map.of("timeZone", "pacific/auckland")).ok();
    }

    @AfterEach
    void restore() {
        service(DSLContext.class)
                .update(SCHEDULE_SETTINGS)
                .setNull(SCHEDULE_SETTINGS.TIME_ZONE)
                .execute();
        schedules.setPaused(WEEKLY_DIGEST, false);
        service(DSLContext.class).deleteFrom(SCHEDULE_TIMES).execute();
    }

    @Test
    void afterWeeksAsleepManyClocksMakeUpOneRun() {
        UUID entry = service(DailyLog.class)
                .add(calendar.today(), LogEntry.Kind.DECISION, "Keep the small model", null, Lab.OWNER)
                .id();
        service(DSLContext.class)
                .update(DAILY_LOG_ENTRIES)
                .set(DAILY_LOG_ENTRIES.DAY, LocalDate.parse("2090-03-24"))
                .where(DAILY_LOG_ENTRIES.ID.eq(entry))
                .execute();
        // In Auckland it is past 22:00 on Sunday the 26th. In UTC it is still morning.
        Instant woken = Instant.parse("2090-03-26T09:30:00Z");

        try (var clocks = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.range(0, 4)
                    .mapToObj(clock -> CompletableFuture.runAsync(() -> schedules.startDue(woken), clocks))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        ScheduledRun run = ended(2090).getFirst();
        schedules.startDue(woken.plus(Duration.ofDays(2)));

        assertThat(ended(2090)).containsExactly(run);
        assertThat(run.day()).isEqualTo("2090-03-26");
        JsonNode job = owner().get("/api/job-runs/" + run.id()).ok().path("job");
        assertThat(job.path("status").asString()).isEqualTo("completed");
        assertThat(job.path("note").asString()).isEqualTo("Drafted from the facts alone. No agent is set up.");
        Digest digest = service(Digests.class).get(UUID.fromString(run.href().replace("/digests/", "")));
        assertThat(digest.bodyMd()).contains("Decision: Keep the small model");
        assertThat(service(Digests.class).isOut(digest)).isFalse();
    }

    @Test
    void aPausedJobWaitsAndAQuietWeekIsSkipped() {
        Instant now = Instant.parse("2091-06-01T00:00:00Z");
        JsonNode paused = owner().patch("/api/schedules/weekly_digest", Map.of("paused", true))
                .ok();
        schedules.startDue(now);

        assertThat(paused.at("/schedules/0/nextAt").isNull()).isTrue();
        assertThat(ended(2091)).isEmpty();
        assertThat(owner().get("/api/admin/health").ok().findValuesAsString("detail"))
                .anyMatch(detail -> detail.startsWith("Paused."));
        assertThat(TestClient.withoutApproveScope()
                        .patch("/api/schedules/weekly_digest", Map.of("paused", false))
                        .refusal())
                .isEqualTo("403 approve_scope_required");

        owner().patch("/api/schedules/weekly_digest", Map.of("paused", false)).ok();
        schedules.startDue(now);

        ScheduledRun run = ended(2091).getFirst();
        assertThat(owner().get("/api/job-runs?kind=weekly_digest&status=skipped")
                        .ok()
                        .findValuesAsString("id"))
                .contains(run.id().toString());
    }

    @Test
    void aDigestThatIsMovedToTuesdaysSumsUpTheWeekJustEnded(@TempDir Path folder) {
        assertThat(TestShell.onSharedServer(folder)
                        .run("schedule", "move", "weekly_digest", "tue", "8:00")
                        .succeeded()
                        .out())
                .contains("Tuesdays at 08:00");
        // In Auckland it is 09:00 on Tuesday the 15th.
        schedules.startDue(Instant.parse("2092-01-14T20:00:00Z"));

        ScheduledRun run = ended(2092).getFirst();
        assertThat(run.day()).isEqualTo("2092-01-15");
        assertThat(Digest.weekOf(run)).isEqualTo("2092-01-07");
    }

    @Test
    void aRunThatIsGivenUpTellsTheOwnerAndFreesTheJob() {
        UUID id = UUID.randomUUID();
        service(DSLContext.class)
                .executeInsert(new ScheduledRunsRecord()
                        .setId(id)
                        .setKind(WEEKLY_DIGEST.code())
                        .setDay(LocalDate.parse("2002-06-02"))
                        .setByHand(true)
                        .setStatus("running"));
        String whileRunning = owner().post("/api/weekly-digest/run", Map.of("day", "2002-06-09"))
                .refusal();

        service(ScheduledRunner.class).giveUp(new AdvanceScheduledRun(id), new IllegalStateException());

        assertThat(whileRunning).isEqualTo("409 already_running");
        assertThat(owner().get("/api/notifications").ok().findValuesAsString("title"))
                .contains("A scheduled job failed: Weekly digest");
        owner().post("/api/weekly-digest/run", Map.of("day", "2002-06-09")).ok();
        assertThat(ended(2002))
                .extracting(ScheduledRun::status)
                .containsExactly(ScheduledRun.Status.COMPLETED, ScheduledRun.Status.FAILED);
    }

    @Test
    void nothingIsMadeUpFromBeforeTheInstallation() {
        schedules.startDue(Instant.parse("2001-06-01T00:00:00Z"));

        assertThat(ended(2001)).isEmpty();
    }

    @Test
    void daysFollowTheOwnersZone() {
        assertThat(calendar.dayOf(Instant.parse("2026-01-10T11:30:00Z"))).isEqualTo("2026-01-11");
        assertThat(Duration.between(
                        calendar.startOf(LocalDate.parse("2026-04-05")),
                        calendar.startOf(LocalDate.parse("2026-04-06"))))
                .hasHours(25);
        assertThat(owner().get("/api/daily-log").ok().path("timeZone").asString())
                .isEqualTo("Pacific/Auckland");
    }

    @Test
    void aRefusedChangeChangesNothing() {
        assertThat(owner().patch("/api/schedules", Map.of("timeZone", "Paris")).text())
                .contains("Europe/Paris");
        assertThat(owner().patch("/api/schedules", Map.of("timeZone", "Europe/Paris", "agentCapUsd", -1))
                        .refusal())
                .isEqualTo("400 invalid_input");
        assertThat(owner().post("/api/schedules/laundry/run", Map.of()).text()).contains("weekly_digest");
        assertThat(owner().post("/api/weekly-digest/run", Map.of("day", "2999-01-01"))
                        .text())
                .contains("has not come yet");
        assertThat(owner().get("/api/job-runs?status=lost").refusal()).isEqualTo("400 invalid_query");
        assertThat(calendar.zone()).hasToString("Pacific/Auckland");
    }

    private List<ScheduledRun> ended(int year) {
        Lab.until(() ->
                schedules.history(WEEKLY_DIGEST, null, 200, 0).stream().allMatch(run -> run.completedAt() != null));
        return schedules.history(WEEKLY_DIGEST, null, 200, 0).stream()
                .filter(run -> run.day().getYear() == year)
                .toList();
    }
}
