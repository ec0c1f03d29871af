package dev.sagan.agents;

import static dev.sagan.platform.schema.Tables.SCHEDULED_TASKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.sagan.agents.program.Output;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.Secrets;
import dev.sagan.projects.GitRepository;
import dev.sagan.projects.Projects;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jooq.DSLContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Most of these work in a transaction that is rolled back, so that the watcher never sees their runs. */
class AgentRunsTest {
    private final AgentRuns runs = TestServer.service(AgentRuns.class);
    private final RunStore store = TestServer.service(RunStore.class);
    private final RunQueue queue = TestServer.service(RunQueue.class);
    private final DSLContext db = TestServer.service(DSLContext.class);
    private final UUID experimentId = TestServer.service(Experiments.class)
            .create(Details.of("For an agent", null, null, null), Status.PROPOSED, Actor.SYSTEM)
            .id();
    private UUID projectId;
    private String commit;

    @BeforeEach
    void createProject(@TempDir Path folder) {
        GitRepository repository =
                GitRepository.at(TestRepository.create(folder).folder());
        projectId = TestServer.service(Projects.class).forRepository(repository).id();
        commit = repository.commit("HEAD");
    }

    @Test
    void aKeyGivesOneRunWhichGoesWithItsTransaction() {
        rolledBack(() -> {
            UUID runId = request("once");

            assertThat(request("once")).isEqualTo(runId);
            assertThat(runs.working().get(experimentId).id()).isEqualTo(runId);
            assertThat(runs.list(AgentRunKind.EXPERIMENT, AgentRunStatus.QUEUED, 1, 0))
                    .extracting(AgentRun::id)
                    .containsExactly(runId);
            assertThat(eventTypes(runId)).containsExactly("queued");
        });

        assertThat(runs.forScope(experimentId)).isEmpty();
    }

    @Test
    void withNoAgentEnabledARunFailsWithTheFix() {
        TestServer.service(AgentProviders.class).disable();
        UUID runId = request("unable");

        await().atMost(Duration.ofMinutes(1)).until(() -> runs.get(runId).status() == AgentRunStatus.FAILED);

        assertThat(runs.get(runId).lastError()).contains("sagan agent enable");
        assertThat(eventTypes(runId)).containsExactly("queued", "started", "failed");
    }

    @Test
    void cancellingEndsARunOnceWhateverItsProcessesDoLater() {
        rolledBack(() -> {
            UUID runId = request("cancelled");

            runs.cancelAllFor(experimentId);
            runs.cancelAllFor(experimentId);
            store.settle(runId, commit, false);

            assertThat(eventTypes(runId)).containsExactly("queued", "cancelled");
            assertThat(db.fetch(SCHEDULED_TASKS, SCHEDULED_TASKS.TASK_NAME.eq("AgentRunEnded")))
                    .extracting(task -> Json.MAPPER.readValue(task.getTaskData(), AgentRunEnded.class))
                    .containsOnlyOnce(new AgentRunEnded(runId, Entity.experiment(experimentId)));
        });
    }

    @Test
    void theTwentyFirstRunWaitsForAPlace() {
        rolledBack(() -> {
            List<UUID> all = IntStream.range(0, 21)
                    .mapToObj(index -> request("run " + index))
                    .toList();
            all.reversed().forEach(runId -> queue.admit(runId, Optional.empty()));
            assertThat(all)
                    .filteredOn(runId -> runs.get(runId).status() == AgentRunStatus.QUEUED)
                    .containsExactly(all.getLast());

            store.settle(all.getFirst(), null, false);
            queue.admit(all.getLast(), Optional.empty());

            assertThat(runs.get(all.getLast()).status()).isEqualTo(AgentRunStatus.RUNNING);
        });
    }

    @Test
    void whenMemoryIsShortOneRunGoesAndTheNextSaysWhyItWaits() {
        rolledBack(() -> {
            runs.list(null, AgentRunStatus.RUNNING, 100, 0).forEach(other -> runs.cancel(other.id()));
            runs.list(null, AgentRunStatus.QUEUED, 100, 0).forEach(other -> runs.cancel(other.id()));
            Optional<Memory> little = Optional.of(new Memory(8L << 30, 1L << 29));
            UUID first = request("first");
            UUID second = request("second");

            queue.admit(second, little);
            queue.admit(first, little);

            assertThat(runs.get(first).status()).isEqualTo(AgentRunStatus.RUNNING);
            assertThat(runs.get(second).waiting().describe()).isEqualTo("for memory (0.5 of 8.0 GiB free)");
        });
    }

    @Test
    void theSweepClearsAwayWhatASettledRunLeft() throws IOException {
        TestServer.service(AgentProviders.class).disable();
        UUID runId = request("swept");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !db.fetchExists(SCHEDULED_TASKS, SCHEDULED_TASKS.TASK_INSTANCE.eq(runId.toString())));
        Path left = Files.createDirectories(
                TestServer.service(SaganHome.class).agentRun(runId).resolve("clone"));

        TestServer.service(RunFolderSweeper.class).begin();

        await().atMost(Duration.ofMinutes(1)).until(() -> !Files.exists(left));
    }

    @Test
    void aFullDiskIsNamedBeforeARunStarts(@TempDir Path folder) {
        assertThatThrownBy(() -> Preflight.requireRoom(folder, Long.MAX_VALUE))
                .hasMessageContainingAll(folder.toString(), "Make room");
    }

    @Test
    void aDecisionNeedsARunThatHasEnded() {
        rolledBack(() -> {
            UUID runId = request("decided");
            assertThatThrownBy(() -> runs.markDecision(runId, AgentRunStatus.APPROVED, null))
                    .isInstanceOf(Refusal.class);
            store.settle(runId, null, false);

            runs.markDecision(runId, AgentRunStatus.AWAITING_APPROVAL, null);
            runs.markDecision(runId, AgentRunStatus.APPROVED, null);

            assertThat(runs.get(runId).approvedAt()).isNotNull();
            assertThat(eventTypes(runId)).containsExactly("queued", "completed", "awaiting_approval", "approved");
        });
    }

    @Test
    void aStretchOfOutputIsStoredOnce() {
        rolledBack(() -> {
            UUID runId = request("followed");
            List<Output> stretch = List.of(new Output.Event(NewRunEvent.log("Hello")));

            store.record(runId, 0, 10, stretch);
            store.record(runId, 0, 10, stretch);

            assertThat(runs.events(runId, 1, 10))
                    .extracting(AgentRunEvent::position, AgentRunEvent::body)
                    .containsExactly(tuple(2L, "Hello"));
        });
    }

    @Test
    void aSecretIsRedactedBeforeAToolResultIsCutAndInsideMetadata() {
        rolledBack(() -> {
            String secret = "a \"quoted\" secret of some length";
            TestServer.service(Secrets.class).put("test/quoted", secret);
            UUID runId = request("redacted");
            String body = "x".repeat(3985) + secret + "\0" + "y".repeat(100);

            runs.appendEvents(
                    runId,
                    List.of(new NewRunEvent("tool_result", body, Json.object().put("seen", secret))));

            AgentRunEvent stored = runs.events(runId, 1, 10).getFirst();
            assertThat(stored.body()).hasSize(4000).endsWith("x[redacted]yyyy…");
            assertThat(stored.metadata()).isEqualTo(Json.object().put("seen", "[redacted]"));
        });
    }

    private UUID request(String name) {
        return runs.request(new AgentRequest(
                experimentId + name,
                Persona.of(Role.PLANNER),
                Entity.experiment(experimentId),
                "Plan it.",
                List.of(),
                Workspace.toRead(projectId, commit),
                null));
    }

    private List<String> eventTypes(UUID runId) {
        return runs.events(runId, 0, 100).stream().map(AgentRunEvent::eventType).toList();
    }

    private static void rolledBack(Runnable work) {
        new TransactionTemplate(TestServer.service(PlatformTransactionManager.class))
                .executeWithoutResult(transaction -> {
                    transaction.setRollbackOnly();
                    work.run();
                });
    }
}
