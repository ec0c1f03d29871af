package dev.sagan.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sagan.experiments.Clarifications;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Seals;
import dev.sagan.experiments.Status;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ToolsTest {
    private static final String PLAN = """
            # Is the score above chance?
            ## Goal
            Find out.
            ```compute
            name: score
            command: sh score.sh
            outputs: [scores.csv]
            ```
            ```predictions
            - id: H1
              claim: The score is above chance
              data: scores.csv
              value: score
              estimate: mean
              cluster: seed
              expect: "> 0.5"
            ```
            """;

    private static ToolClient client;

    @TempDir
    Path folder;

    @BeforeAll
    static void connect() throws IOException {
        client = ToolClient.overHttp(TestServer.shared());
    }

    @AfterAll
    static void disconnect() {
        client.close();
    }

    @Test
    void noToolApprovesOrAcceptsAndThoseThatOnlyReadSaySo() {
        List<McpSchema.Tool> tools = client.sdk().listTools().tools();

        assertThat(tools)
                .filteredOn(tool -> tool.annotations().readOnlyHint())
                .extracting(McpSchema.Tool::name)
                .containsExactlyInAnyOrder(
                        "list_experiments",
                        "search",
                        "find_similar",
                        "read_inbox",
                        "list_projects",
                        "get_experiment",
                        "read_job_log",
                        "read_metrics",
                        "read_narratives",
                        "read_review",
                        "check_result",
                        "check_plan",
                        "list_beliefs",
                        "get_belief",
                        "read_links",
                        "list_tasks",
                        "list_papers",
                        "get_paper",
                        "check_cited_papers",
                        "get_task");
        assertThat(tools)
                .filteredOn(tool -> !tool.annotations().readOnlyHint())
                .extracting(McpSchema.Tool::name)
                .containsExactlyInAnyOrder(
                        "file_idea",
                        "propose_plan",
                        "revise_plan",
                        "answer_question",
                        "send_planner",
                        "log_marker",
                        "comment",
                        "edit_result",
                        "improve",
                        "queue_followups",
                        "control_experiment",
                        "draft_belief",
                        "link_records",
                        "open_ideation",
                        "add_idea_card",
                        "draft_narrative",
                        "add_paper",
                        "mark_paper",
                        "file_task",
                        "plan_task");
        assertThat(client.refusal("control_experiment", Map.of("number", 1, "move", "approve")))
                .contains("move", "pause");
    }

    @Test
    void aTaskIsFiledAndReadBack() {
        int number = client.call("file_task", Map.of("title", "Tidy the loader", "body", "It is slow."))
                .path("number")
                .asInt();

        assertThat(client.call("get_task", Map.of("number", number))
                        .path("body")
                        .asString())
                .isEqualTo("It is slow.");
        assertThat(client.call("list_tasks", Map.of()).toString()).contains("Tidy the loader");
        assertThat(client.refusal("plan_task", Map.of("number", 999_999))).isEqualTo("There is no task T999999.");
    }

    @Test
    void anIdeaIsFiledMarkedAndReadBack() {
        int number = file(Map.of("title", "Größe \"matters\"", "body", "One\u0000 line"));
        client.call("log_marker", Map.of("number", number, "name", "epm:progress", "note", "Halfway."));

        JsonNode read = read(number);
        assertThat(read.path("title").asString()).isEqualTo("Größe \"matters\"");
        assertThat(read.path("status").asString()).isEqualTo("proposed");
        assertThat(read.at("/latestEvents/0/what").asString()).isEqualTo("epm:progress");
        assertThat(read.at("/latestEvents/0/note").asString()).isEqualTo("Halfway.");
        assertThat(read.propertyNames()).doesNotContain("blocker", "result", "plan");
        assertThat(numbers(client.call("list_experiments", Map.of("status", "proposed"))))
                .contains(number);
        assertThat(numbers(client.call("list_experiments", Map.of("status", "completed"))))
                .doesNotContain(number);
    }

    @Test
    void searchRanksAndPagesAndFilingNamesSimilarExperiments() {
        int inTitle = file(Map.of("title", "A Bilby_100% probe"));
        int inBody = file(Map.of("title", "Another", "body", "the BILBY_100% again"));

        JsonNode first = client.call("search", Map.of("query", "bilby_100%", "limit", 1));
        JsonNode rest = client.call(
                "search",
                Map.of("query", "bilby_100%", "offset", first.path("nextOffset").asInt()));
        JsonNode similar = client.call("find_similar", Map.of("title", "Probing a bilby"));
        JsonNode filed = client.call("file_idea", Map.of("title", "Probing a bilby"));

        assertThat(first.findValuesAsString("marker")).containsExactly("#" + inTitle);
        assertThat(rest.findValuesAsString("marker")).containsExactly("#" + inBody);
        assertThat(rest.at("/hits/0/snippet").asString()).isEqualTo("Idea: the BILBY_100% again");
        assertThat(rest.has("nextOffset")).isFalse();
        assertThat(similar.at("/similar/0/number").asInt()).isEqualTo(inTitle);
        assertThat(filed.path("similar")).isEqualTo(similar.path("similar"));
    }

    @Test
    void badArgumentsAreToolErrorsThatNameTheCause() {
        assertThat(client.refusal("file_idea", Map.of())).contains("title");
        assertThat(client.refusal("file_idea", Map.of("title", " "))).contains("title: must not be blank");
        assertThat(client.refusal("file_idea", Map.of("title", "A", "autoApprovePlan", true)))
                .contains("autoApprovePlan");
        assertThat(client.refusal("file_idea", Map.of("title", "A", "project", "absent")))
                .contains("no project \"absent\"");
        assertThat(client.refusal("get_experiment", Map.of("number", "one"))).contains("number");
        assertThat(client.refusal("get_experiment", Map.of("number", 1L << 40))).contains("at most");
        assertThat(client.refusal("get_experiment", Map.of("number", 999_999)))
                .isEqualTo("There is no experiment #999999.");
        assertThat(client.refusal("log_marker", Map.of("number", 1, "name", "progress")))
                .contains("epm:");
        assertThat(client.refusal("propose_plan", Map.of("plan", PLAN))).contains("either a repository or a project");
    }

    @Test
    void aPlansErrorsComeWithTheirLines() {
        String wrong = PLAN.replace("outputs:", "outptus:");

        assertThat(client.call("check_plan", Map.of("plan", PLAN)).path("ok").asBoolean())
                .isTrue();
        assertThat(client.call("check_plan", Map.of("plan", wrong))
                        .path("errors")
                        .findValuesAsString("line"))
                .contains("7");
        assertThat(client.refusal("propose_plan", Map.of("plan", wrong, "repository", folder.toString())))
                .contains("Line 7: ");
    }

    @Test
    void theExampleThatCheckPlanShowsIsValid() {
        String description = client.sdk().listTools().tools().stream()
                .filter(tool -> tool.name().equals("check_plan"))
                .findFirst()
                .orElseThrow()
                .description();

        JsonNode checked = client.call("check_plan", Map.of("plan", description.substring(description.indexOf('#'))));

        assertThat(checked.path("errors")).isEmpty();
        assertThat(checked.path("jobs").asInt()).isEqualTo(10);
    }

    @Test
    void aPlanWaitsForTheOwnerFailsIsRevisedAndEndsWithAResultToAccept() {
        TestRepository repository =
                TestRepository.create(folder).write("score.sh", "echo the data is missing; exit 3\n");
        String commit = repository.commit();
        JsonNode proposed = client.call("propose_plan", Map.of("plan", PLAN, "repository", folder.toString()));
        int number = proposed.path("number").asInt();
        String page = TestServer.shared().url() + experiment(number).href();
        assertThat(proposed.path("forTheOwner").asString()).contains("approves").endsWith(page);
        assertThat(proposed.at("/pendingPlan/commit").asString()).isEqualTo(commit);
        assertThat(client.call("read_inbox", Map.of()).findValuesAsString("url"))
                .contains(page);
        assertThat(client.call("list_projects", Map.of()).findValuesAsString("slug"))
                .contains(read(number).path("project").asString());

        approve(number);
        assertThat(awaitStatus(number, "blocked").at("/blocker/evidence").asString())
                .contains("the data is missing");
        assertThat(client.call("read_job_log", Map.of("number", number))
                        .path("tail")
                        .asString())
                .contains("the data is missing");
        assertThat(client.refusal("read_job_log", Map.of("number", number, "job", "train")))
                .endsWith("It has: score");
        assertThat(control(number, "retry").path("working").asBoolean()).isTrue();
        awaitStatus(number, "blocked");

        repository
                .write("score.sh", "printf 'seed,score\\n1,0.9\\n2,0.91\\n3,0.92\\n' > scores.csv\n")
                .commit();
        assertThat(client.call("revise_plan", Map.of("number", number))
                        .path("status")
                        .asString())
                .isEqualTo("plan_pending");
        approve(number);
        JsonNode done = awaitStatus(number, "awaiting_promotion");
        assertThat(done.at("/verdicts/0/verdict").asString()).isEqualTo("supported");
        assertThat(done.at("/jobs/succeeded").asInt()).isOne();
        assertThat(done.at("/result/bodyMd").asString()).contains("0.91");
        assertThat(done.path("forTheOwner").asString()).contains("accept");
        assertThat(client.call("get_experiment", Map.of("number", number, "withPlan", true))
                        .path("plan")
                        .asString())
                .isEqualTo(PLAN);
    }

    @Test
    void runningWorkIsPausedResumedAndCancelled() {
        TestRepository.create(folder).write("score.sh", "sleep 120\n").commit();
        int number = client.call("propose_plan", Map.of("plan", PLAN, "repository", folder.toString()))
                .path("number")
                .asInt();
        approve(number);

        assertThat(control(number, "pause").path("status").asString()).isEqualTo("on_hold");
        assertThat(control(number, "resume").path("working").asBoolean()).isTrue();
        assertThat(control(number, "cancel").path("status").asString()).isEqualTo("cancelled");
        assertThat(client.refusal("control_experiment", Map.of("number", number, "move", "resume")))
                .contains("cannot be resumed");
    }

    @Test
    void anAnswerIsSavedOnlyForAQuestionThatWasAsked() {
        int number = file(Map.of("title", "Which model?"));
        TestServer.service(Clarifications.class).ask(experiment(number), List.of("Which size?", "Which data?"));

        JsonNode left =
                client.call("answer_question", Map.of("number", number, "question", 1, "answer", "The small one."));

        assertThat(left.findValuesAsString("text")).containsExactly("Which data?");
        assertThat(read(number).at("/questions/0/answer").asString()).isEqualTo("The small one.");
        assertThat(client.refusal("answer_question", Map.of("number", number, "question", 3, "answer", "No.")))
                .contains("no question 3");
    }

    @Test
    void anExperimentThatApprovesItsOwnPlansCannotBeSteeredEvenWithATokenThatMayApprove() {
        int number = TestClient.owner()
                .post("/api/experiments", Map.of("title", "Trusted", "autoApprovePlan", true))
                .ok()
                .at("/experiment/number")
                .asInt();

        assertThat(List.of(
                        client.refusal("send_planner", Map.of("number", number)),
                        client.refusal("revise_plan", Map.of("number", number, "plan", PLAN)),
                        client.refusal("answer_question", Map.of("number", number, "question", 1, "answer", "Yes."))))
                .allSatisfy(refusal -> assertThat(refusal).contains("approves its own plans"));
        assertThat(experiment(number).status()).isEqualTo(Status.PROPOSED);
    }

    private static int file(Map<String, Object> idea) {
        return client.call("file_idea", idea).path("number").asInt();
    }

    private static JsonNode read(int number) {
        return client.call("get_experiment", Map.of("number", number));
    }

    private static JsonNode control(int number, String move) {
        return client.call("control_experiment", Map.of("number", number, "move", move));
    }

    private static JsonNode awaitStatus(int number, String status) {
        return await().atMost(Duration.ofMinutes(2))
                .until(
                        () -> read(number),
                        read -> read.path("status").asString().equals(status));
    }

    private static List<Integer> numbers(JsonNode rows) {
        return rows.findValues("number").stream().map(JsonNode::asInt).toList();
    }

    private static Experiment experiment(int number) {
        return TestServer.service(Experiments.class).byNumber(number);
    }

    private static void approve(int number) {
        UUID id = experiment(number).id();
        String seal = TestServer.service(Seals.class).latest(id).orElseThrow().hash();
        TestClient.owner()
                .post("/api/experiments/" + id + "/approve", Map.of("seal", seal))
                .ok();
    }
}
