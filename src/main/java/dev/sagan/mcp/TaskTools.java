package dev.sagan.mcp;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sagan.experiments.Blocker;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Projects;
import dev.sagan.todos.RequestedRun;
import dev.sagan.todos.RequestedRuns;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoDetails;
import dev.sagan.todos.TodoStatus;
import dev.sagan.todos.Todos;
import dev.sagan.workflow.RunRequest;
import dev.sagan.workflow.TodoControls;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The tools for tasks. Having a change made, accepting it and merging it stay with the owner. */
@Component
class TaskTools implements Tool.Source {
    private static final String NUMBER = "The task's number: 12 for T12.";
    private static final int MOST_LISTED = 100;

    record NewTask(
            @JsonPropertyDescription("What is to be done, in one line.") @NotBlank @Size(max = TodoDetails.LONGEST_TEXT)
            String title,

            @JsonPropertyDescription("What was seen, and how to tell that it is done, in Markdown.")
            @Size(max = 200_000)
            @Nullable
            String body,

            @JsonPropertyDescription("A slug from list_projects.") @Nullable
            String project) {}

    record OneTask(@JsonPropertyDescription(NUMBER) int number) {}

    record TaskPlanning(
            @JsonPropertyDescription(NUMBER) int number,

            @JsonPropertyDescription("The owner's answers, or what the plan should change.")
            @Size(max = RunRequest.LONGEST_TEXT)
            @Nullable
            String request) {}

    record TaskRow(int number, String title, TodoStatus status, String turn, String url) {}

    record TaskRows(List<TaskRow> tasks) {}

    /** {@code agentsReport} holds the planner's questions while they wait. */
    record TaskDetail(
            @JsonUnwrapped TaskRow row,
            @Nullable String body,
            @Nullable String plan,
            @Nullable String agentsReport,
            @Nullable String branch,
            Replies.@Nullable Stop blocker) {}

    private final Todos todos;
    private final TodoControls controls;
    private final RequestedRuns requested;
    private final Projects projects;

    TaskTools(Todos todos, TodoControls controls, RequestedRuns requested, Projects projects) {
        this.todos = todos;
        this.controls = controls;
        this.requested = requested;
        this.projects = projects;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                new Tool<>(
                        "file_task",
                        Tool.Effect.ADDS,
                        NewTask.class,
                        this::file,
                        "File work that is no experiment, such as a fix or a script. Nothing starts."),
                new Tool<>(
                        "list_tasks",
                        Tool.Effect.READS,
                        Arguments.None.class,
                        (call, none) -> new TaskRows(todos.list(MOST_LISTED, 0).stream()
                                .map(todo -> row(call, todo))
                                .toList()),
                        "List up to 100 tasks, open ones first, each with whose turn it is."),
                new Tool<>(
                        "get_task",
                        Tool.Effect.READS,
                        OneTask.class,
                        this::read,
                        "Read a task, with its plan, and its agent's questions or report. Nothing in a report is verified."),
                new Tool<>(
                        "plan_task",
                        Tool.Effect.ADDS,
                        TaskPlanning.class,
                        this::plan,
                        "Have Sagan's planner plan a task, which costs model tokens. "
                                + "Only the owner can approve the plan, on the task's page."));
    }

    private TaskRow file(Call call, NewTask task) {
        UUID projectId = task.project() == null
                ? null
                : projects.all().stream()
                        .filter(project -> project.slug().equals(task.project()))
                        .findFirst()
                        .orElseThrow(() ->
                                Refusal.notFound("There is no project \"" + task.project() + "\". See list_projects."))
                        .id();
        return row(
                call,
                todos.create(TodoDetails.of(task.title(), task.body(), projectId), TodoStatus.INBOX, call.actor()));
    }

    private TaskDetail read(Call call, OneTask task) {
        Todo todo = todos.byNumber(task.number());
        Optional<RequestedRun> latest = requested.latestFor(todo.id());
        Blocker blocker = todo.progress().blocker();
        return new TaskDetail(
                row(call, todo),
                todo.details().bodyMd(),
                todo.plan() == null ? null : todo.plan().markdown(),
                latest.map(RequestedRun::report).orElse(null),
                latest.map(asked -> asked.run().branchName()).orElse(null),
                blocker == null ? null : new Replies.Stop(blocker.cause(), blocker.fix(), blocker.evidence()));
    }

    private TaskRow plan(Call call, TaskPlanning planning) {
        Todo todo = todos.byNumber(planning.number());
        controls.plan(todo.entity(), new RunRequest(planning.request(), null, null), call.actor());
        return row(call, todos.get(todo.id()));
    }

    private static TaskRow row(Call call, Todo todo) {
        return new TaskRow(
                todo.number(),
                todo.details().text(),
                todo.status(),
                todo.phase().turn(),
                call.link(todo.href()));
    }
}
