package dev.sagan.web.task;

import dev.sagan.access.Caller;
import dev.sagan.agents.AgentProviders;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.schedules.OwnersCalendar;
import dev.sagan.timeline.Actor;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoDetails;
import dev.sagan.todos.TodoStatus;
import dev.sagan.todos.Todos;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.Pages;
import dev.sagan.workflow.RunRequest;
import dev.sagan.workflow.TodoControls;
import dev.sagan.workflow.TodoMove;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/tasks")
class TasksController {
    private static final String FORM = "task/new";

    private final Pages pages;
    private final Transactions transactions;
    private final Todos todos;
    private final TodoControls controls;
    private final Projects projects;
    private final AgentProviders providers;
    private final OwnersCalendar calendar;

    TasksController(
            Pages pages,
            Transactions transactions,
            Todos todos,
            TodoControls controls,
            Projects projects,
            AgentProviders providers,
            OwnersCalendar calendar) {
        this.pages = pages;
        this.transactions = transactions;
        this.todos = todos;
        this.controls = controls;
        this.projects = projects;
        this.providers = providers;
        this.calendar = calendar;
    }

    @GetMapping
    ModelAndView list(@RequestParam(defaultValue = "1") int page) {
        return pages.show("task/list", new TasksPage(Paged.read("/tasks", page, todos::list), calendar.today()));
    }

    @GetMapping("/new")
    ModelAndView form() {
        List<Project> all = projects.all();
        return pages.show(
                FORM,
                page(new NewTaskPage.Form(
                        "", "", all.size() == 1 ? all.getFirst().id() : null, "")));
    }

    @PostMapping("/new")
    ModelAndView file(
            NewTaskPage.Form form,
            @RequestParam(required = false) @Nullable TodoMove start,
            @AuthenticationPrincipal Caller caller) {
        try {
            // One transaction, so that a refused start leaves no task to be filed twice.
            return Pages.redirect(transactions
                    .call(() -> fileTask(form, start, Actor.user(caller.userId())))
                    .href());
        } catch (Refusal refusal) {
            return pages.refuse(FORM, page(form), refusal);
        }
    }

    private Todo fileTask(NewTaskPage.Form form, @Nullable TodoMove start, Actor owner) {
        UUID projectId =
                form.project() == null ? null : projects.get(form.project()).id();
        Todo todo = todos.create(
                TodoDetails.of(form.title(), Texts.blankToNull(form.body()), projectId), TodoStatus.INBOX, owner);
        var request = new RunRequest(null, null, form.role());
        if (start == TodoMove.PLAN) {
            controls.plan(todo.entity(), request, owner);
        } else if (start == TodoMove.APPLY) {
            controls.apply(todo.entity(), request, owner);
        }
        return todo;
    }

    private NewTaskPage page(NewTaskPage.Form form) {
        return new NewTaskPage(form, projects.all(), providers.problem().orElse(null));
    }
}
