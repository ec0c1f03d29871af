package dev.sagan.web.task;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Caller;
import dev.sagan.literature.CitedPapers;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.todos.Assignment;
import dev.sagan.todos.Phase;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoDetails;
import dev.sagan.todos.TodoStatus;
import dev.sagan.todos.Todos;
import dev.sagan.web.page.Pages;
import dev.sagan.workflow.RunRequest;
import dev.sagan.workflow.TodoControls;
import dev.sagan.workflow.TodoConversions;
import dev.sagan.workflow.TodoMove;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/e/todo/{id}")
class TaskController {
    private static final String TEMPLATE = "task/page";

    /** {@code seen} is the hash of the plan, or the commit, that the page showed. */
    record MoveForm(String request, String seen, @Nullable UUID project) {}

    private final Pages pages;
    private final Todos todos;
    private final TodoControls controls;
    private final TaskPages taskPages;
    private final TodoConversions conversions;
    private final CitedPapers cited;

    TaskController(
            Pages pages,
            Todos todos,
            TodoControls controls,
            TaskPages taskPages,
            TodoConversions conversions,
            CitedPapers cited) {
        this.pages = pages;
        this.todos = todos;
        this.controls = controls;
        this.taskPages = taskPages;
        this.conversions = conversions;
        this.cited = cited;
    }

    @GetMapping
    ModelAndView show(@PathVariable UUID id) {
        return pages.show(TEMPLATE, taskPages.read(id, ""))
                .addObject("cited", cited.on(new Entity(EntityKind.TODO, id)));
    }

    @PostMapping("/{code:plan|approve|reject|apply|accept|retry|stop}")
    ModelAndView move(
            @PathVariable UUID id, @PathVariable String code, MoveForm form, @AuthenticationPrincipal Caller caller) {
        Todo todo = todos.get(id);
        Actor owner = Actor.user(caller.userId());
        try {
            var request = new RunRequest(form.request(), form.project(), null);
            switch (Coded.parse(TodoMove.class, code)) {
                case PLAN -> controls.plan(todo.entity(), request, owner);
                case APPROVE -> controls.approveAndApply(id, form.seen(), request, owner);
                case REJECT -> controls.reject(id, owner, request.text());
                case APPLY -> controls.apply(todo.entity(), request, owner);
                case ACCEPT -> controls.accept(id, form.seen(), owner, request.text());
                case RETRY -> retry(todo, request, owner);
                case STOP -> controls.stop(id, owner);
            }
            return Pages.redirect(todo.href());
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, taskPages.read(id, form.request()), refusal);
        }
    }

    /** Whatever the owner has typed goes to the agent. */
    private void retry(Todo todo, RunRequest request, Actor owner) {
        Assignment last = todo.progress().assignment();
        if (request.text() == null || last == null) {
            controls.retry(todo.id(), owner);
        } else if (last.phase() == Phase.PLANNING) {
            controls.plan(todo.entity(), request, owner);
        } else {
            controls.apply(todo.entity(), request, owner);
        }
    }

    @PostMapping("/status")
    ModelAndView setStatus(
            @PathVariable UUID id, @RequestParam TodoStatus status, @AuthenticationPrincipal Caller caller) {
        return Pages.redirect(controls.edit(id, UnaryOperator.identity(), status, Actor.user(caller.userId()))
                .href());
    }

    @PostMapping("/edit")
    ModelAndView edit(@PathVariable UUID id, EditTaskPage.Form form, @AuthenticationPrincipal Caller caller) {
        try {
            UnaryOperator<TodoDetails> change = old -> old.restated(form.title(), Texts.blankToNull(form.body()))
                    .withPriority(requireNonNullElse(form.priority(), old.priority()))
                    .scheduled(form.intent(), form.due());
            return Pages.redirect(
                    controls.edit(id, change, null, Actor.user(caller.userId())).href());
        } catch (Refusal refusal) {
            return pages.refuse("task/edit", new EditTaskPage(todos.get(id), form), refusal);
        }
    }

    @PostMapping("/convert")
    ModelAndView convert(@PathVariable UUID id, @AuthenticationPrincipal Caller caller) {
        return Pages.redirect(
                conversions.toExperiment(id, Actor.user(caller.userId())).href());
    }

    @GetMapping("/edit")
    ModelAndView editForm(@PathVariable UUID id) {
        Todo todo = todos.get(id);
        return pages.show("task/edit", new EditTaskPage(todo, EditTaskPage.Form.of(todo.details())));
    }
}
