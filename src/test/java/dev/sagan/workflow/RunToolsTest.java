package dev.sagan.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.agents.AgentProviders;
import dev.sagan.agents.AgentRequest;
import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.Material;
import dev.sagan.agents.Persona;
import dev.sagan.agents.Role;
import dev.sagan.agents.RunToolServer;
import dev.sagan.agents.Workspace;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Status;
import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.BeliefContent;
import dev.sagan.knowledge.BeliefPart;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.platform.Json;
import dev.sagan.platform.Secrets;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.NewEvent;
import dev.sagan.timeline.Timeline;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What an agent run's tools show of an experiment that has really run. */
class RunToolsTest {
    private static final String SECRET = "a-secret-that-a-job-wrote";

    private static Experiment ran;

    @BeforeAll
    static void runAnExperiment(@TempDir Path folder) {
        TestServer.service(AgentProviders.class).disable();
        TestServer.service(Secrets.class).put("test/run-tools", SECRET);
        TestRepository repository = TestRepository.create(folder.resolve("with outputs"));
        repository
                .write(
                        "work.sh",
                        "echo training; echo 'raw " + SECRET + " end' > raw.txt; printf 'a\\0b' > weights.bin")
                .commit();
        ran = Lab.run(
                "# Does a quokka help?\n\n" + Lab.plan("command: sh work.sh\noutputs: [raw.txt, weights.bin]"),
                repository);
    }

    @AfterAll
    static void forgetTheSecret() {
        TestServer.service(Secrets.class).delete("test/run-tools");
    }

    @Test
    void aRunReadsItsExperimentsLogsAndOutputsWithoutSecrets() {
        AgentRun analyzer = run(Role.ANALYZER, ran);

        JsonNode job = json(analyzer, "list_jobs", Map.of()).at("/jobs/0");
        String name = job.path("job").asString();
        assertThat(job.path("outputs").findValuesAsString("path")).containsExactlyInAnyOrder("raw.txt", "weights.bin");
        assertThat(call(analyzer, "read_job_log", Map.of())).contains("training");
        JsonNode start = json(analyzer, "read_output", Map.of("job", name, "path", "raw.txt", "bytes", 12));
        assertThat(start.path("text").asString()).isEqualTo("raw ********");
        assertThat(json(
                                analyzer,
                                "read_output",
                                Map.of("job", name, "path", "raw.txt", "offset", start.path("nextOffset")))
                        .path("text")
                        .asString())
                .matches("\\*+ end\n");
        assertThat(call(analyzer, "read_output", Map.of("job", name, "path", "weights.bin")))
                .contains("is not UTF-8 text");
        assertThat(call(analyzer, "read_output", Map.of("job", name, "path", "../README.md")))
                .contains("has no output");
    }

    @Test
    void aPlannerIsGivenTheBeliefThatItsExperimentTests() {
        Belief belief = TestServer.service(Beliefs.class)
                .create(
                        BeliefContent.of("Replay halts forgetting", null)
                                .with(BeliefPart.KILL_CRITERIA, "No gain at two sizes"),
                        Lab.OWNER);
        Experiment idea = TestServer.service(Experiments.class)
                .edit(idea("In other words entirely", null).id(), details -> details.testing(belief.id()));

        Material first = TestServer.service(RelatedWork.class).known(idea).getFirst();

        assertThat(first.label()).contains("The belief that this experiment tests", belief.marker());
        assertThat(first.text()).contains("Replay halts forgetting", "No gain at two sizes");
    }

    @Test
    void aRunSeesItsProjectsExperimentsButNoOthersAndOnlyItsOwnJobs() {
        Experiment elsewhere = idea("A quokka elsewhere", null);
        AgentRun planner = run(Role.PLANNER, idea("The next one", ran.details().projectId()));

        assertThat(json(planner, "search_experiments", Map.of("words", "HELP quokka"))
                        .findValuesAsString("title"))
                .containsExactly("Does a quokka help?");
        assertThat(json(planner, "search_experiments", Map.of()).findValuesAsString("title"))
                .contains("The next one")
                .doesNotContain(elsewhere.title());
        TestServer.service(Timeline.class)
                .post(EntityKind.EXPERIMENT, ran.id(), NewEvent.of(EventType.NOTE, Lab.OWNER, "A reviewer's dugong"));
        assertThat(List.of("dugong", "\"reviewer's dugong\""))
                .allSatisfy(words -> assertThat(json(planner, "search_experiments", Map.of("words", words))
                                .path("experiments"))
                        .isEmpty());
        assertThat(TestServer.service(WhatIsKnown.class).about(idea(ran.title(), null)))
                .anySatisfy(material -> assertThat(material.text())
                        .contains("#" + ran.number() + " Does a quokka help?", "Its result: "));
        JsonNode earlier = json(planner, "read_experiment", Map.of("number", ran.number()));
        assertThat(earlier.path("plan").asString()).contains("sh work.sh");
        assertThat(earlier.at("/result/claim").asString()).isNotBlank();
        assertThat(call(planner, "read_experiment", Map.of("number", elsewhere.number())))
                .contains("This project has no experiment");
        assertThat(call(planner, "read_job_log", Map.of())).contains("has not started a job");
    }

    @Test
    void aWriterTriesItsPlaceholders() {
        JsonNode tried = json(
                run(Role.ANALYZER, ran),
                "try_placeholders",
                Map.of("text", "Of {{run.outputs}} files, 0.95.\n\n{{H1}}"));

        assertThat(tried.path("filled").asString()).startsWith("Of 2 files");
        assertThat(tried.path("faults").toString())
                .contains("Line 1: The number 0.95", "Line 3: {{H1}}: There is no such placeholder");
    }

    @Test
    void aNoteReachesTheTimelineButNoReviewer() {
        Experiment own = idea("Under review", ran.details().projectId());
        AgentRun critic = run(Role.CRITIC, own);

        for (int note = 0; note < 10; note++) {
            json(critic, "log_note", Map.of("note", "I object. " + SECRET));
        }

        assertThat(call(critic, "log_note", Map.of("note", "More."))).contains("may log 10 notes");
        assertThat(call(run(Role.PLANNER, own), "read_record", Map.of()))
                .contains("The critic notes: I object. [redacted]");
        for (Role reviewer : List.of(Role.CRITIC, Role.RECONCILER)) {
            assertThat(call(run(reviewer, own), "read_record", Map.of()))
                    .contains("Under review")
                    .doesNotContain("I object");
        }
    }

    private static Experiment idea(String title, UUID projectId) {
        return TestServer.service(Experiments.class)
                .create(Details.of(title, null, null, projectId), Status.PROPOSED, Actor.SYSTEM);
    }

    /** No program is enabled, so it never starts. The gateway, which would turn it away, is no part of this test. */
    private static AgentRun run(Role role, Experiment experiment) {
        AgentRuns runs = TestServer.service(AgentRuns.class);
        Workspace workspace =
                Workspace.toRead(ran.details().projectId(), Lab.seal(ran).plan().baseCommit());
        return runs.get(runs.request(new AgentRequest(
                UUID.randomUUID().toString(),
                Persona.of(role),
                Entity.experiment(experiment.id()),
                "Look.",
                List.of(),
                workspace,
                null,
                true)));
    }

    private static JsonNode json(AgentRun run, String tool, Map<String, Object> arguments) {
        return Json.MAPPER.readTree(call(run, tool, arguments));
    }

    private static String call(AgentRun run, String tool, Map<String, Object> arguments) {
        String message = Json.MAPPER.writeValueAsString(Map.of(
                "jsonrpc",
                "2.0",
                "id",
                1,
                "method",
                "tools/call",
                "params",
                Map.of("name", tool, "arguments", arguments)));
        String reply =
                TestServer.service(RunToolServer.class).answer(run, message).orElseThrow();
        return Json.MAPPER.readTree(reply).at("/result/content/0/text").asString();
    }
}
