package dev.sagan.knowledge;

import static dev.sagan.platform.schema.Tables.BELIEFS;
import static dev.sagan.platform.schema.Tables.PROJECTS;
import static dev.sagan.platform.schema.Tables.SCHEDULED_RUNS;
import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.agents.AgentProviders;
import dev.sagan.cli.TestShell;
import dev.sagan.platform.schema.tables.records.ScheduledRunsRecord;
import dev.sagan.schedules.ScheduledJob;
import dev.sagan.schedules.ScheduledJob.Progress;
import dev.sagan.schedules.ScheduledRun;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jooq.DSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class InsightScanTest {

    @Test
    void withNoAgentItProposesByWordsAndNeverTheSamePairTwice(@TempDir Path folder) {
        service(AgentProviders.class).disable();
        try (TwoProjects lab = new TwoProjects()) {
            Belief warm = lab.believe(lab.one, "Quokka schedules stabilise wombat optimisers");
            Belief cold = lab.believe(lab.other, "Wombat optimisers diverge under a quokka schedule");
            lab.believe(lab.one, "Numbat tokenisers mangle dugong numerals");
            lab.believe(lab.other, "Dugong numerals confuse numbat tokenisers");
            lab.believe(lab.one, "Bilby adapters forget echidna facts");
            lab.believe(lab.one, "Echidna facts survive bilby adapters");

            assertThat(lab.scan().note()).contains("by shared words alone", "No agent is set up");

            assertThat(lab.proposed()).hasSize(2);
            Map<Boolean, List<Insight>> byPair = lab.proposed().stream()
                    .collect(Collectors.partitioningBy(insight -> insight.why().contains("quokka")));
            Insight wanted = byPair.get(true).getFirst();
            assertThat(List.of(wanted.from(), wanted.to())).containsExactlyInAnyOrder(warm.entity(), cold.entity());
            assertThat(service(Links.class).of(warm.entity())).isEmpty();
            assertThat(owner().get("/").text()).contains(wanted.href());
            assertThat(owner().get(Insight.PAGE).text()).contains(warm.title(), "Link them");

            TestShell.onSharedServer(folder)
                    .run("link", "accept", wanted.id().toString(), "--type", "contradicts")
                    .succeeded();
            owner().post("/api" + byPair.get(false).getFirst().href() + "/dismiss", Map.of())
                    .ok();

            assertThat(service(Links.class).of(warm.entity()))
                    .extracting(Link::type)
                    .containsExactly(LinkType.CONTRADICTS);
            assertThat(owner().post("/api" + wanted.href() + "/dismiss", Map.of())
                            .refusal())
                    .isEqualTo("409 wrong_status");
            assertThat(lab.scan().status()).isEqualTo(ScheduledRun.Status.COMPLETED);
            assertThat(lab.proposed()).isEmpty();
        }
    }

    @Test
    void theWeeklyScanIsSkippedOnlyIfThereIsNothingNewToCompare() {
        service(AgentProviders.class).disable();
        try (TwoProjects lab = new TwoProjects()) {
            lab.believe(lab.one, "Kowari probes hold");
            lab.believe(lab.other, "Dunnart losses fall");
            UUID last = lab.scan().id();

            assertThat(weeklyAfter(db -> {}))
                    .isEqualTo(new Progress.Skipped("No belief or result has changed since the last scan."));
            assertThat(weeklyAfter(db -> db.update(BELIEFS)
                            .set(BELIEFS.TITLE, "Kowari probes fail")
                            .where(BELIEFS.PROJECT_ID.eq(lab.one))
                            .execute()))
                    .isInstanceOf(Progress.Completed.class);
            assertThat(weeklyAfter(db -> db.update(SCHEDULED_RUNS)
                            .set(SCHEDULED_RUNS.STATUS, "failed")
                            .where(SCHEDULED_RUNS.ID.eq(last))
                            .execute()))
                    .isInstanceOf(Progress.Completed.class);
            assertThat(weeklyAfter(db -> db.update(PROJECTS)
                            .set(PROJECTS.STATUS, "archived")
                            .where(PROJECTS.ID.ne(lab.one))
                            .execute()))
                    .isEqualTo(
                            new Progress.Skipped("Fewer than two projects have a held belief or an accepted result."));
        }
    }

    /** What a scan that is due would do after this change. Both are rolled back, as the server is shared. */
    private static Progress weeklyAfter(Consumer<DSLContext> change) {
        DSLContext db = service(DSLContext.class);
        var due = new ScheduledRun(
                UUID.randomUUID(),
                ScheduledJob.Kind.INSIGHT_SCAN,
                LocalDate.EPOCH,
                false,
                ScheduledRun.Status.QUEUED,
                null,
                null,
                Instant.EPOCH,
                null);
        return new TransactionTemplate(service(PlatformTransactionManager.class)).execute(transaction -> {
            transaction.setRollbackOnly();
            change.accept(db);
            db.executeInsert(new ScheduledRunsRecord()
                    .setId(due.id())
                    .setKind(due.kind().code())
                    .setDay(due.day())
                    .setByHand(false)
                    .setStatus(due.status().code()));
            return service(InsightScan.class).advance(due);
        });
    }
}
