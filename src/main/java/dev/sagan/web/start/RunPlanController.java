package dev.sagan.web.start;

import static java.util.stream.Collectors.joining;

import dev.sagan.access.Caller;
import dev.sagan.experiments.Experiment;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.plans.PlanAuthor;
import dev.sagan.plans.Plans;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Pages;
import dev.sagan.workflow.PlanRefusal;
import dev.sagan.workflow.Proposals;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/plans/new")
class RunPlanController {
    private static final String TEMPLATE = "start/plan";

    private final Pages pages;
    private final Projects projects;
    private final Proposals proposals;
    private final Beliefs beliefs;

    RunPlanController(Pages pages, Projects projects, Proposals proposals, Beliefs beliefs) {
        this.beliefs = beliefs;
        this.pages = pages;
        this.projects = projects;
        this.proposals = proposals;
    }

    @GetMapping
    ModelAndView form() {
        return pages.show(TEMPLATE, page(new RunPlanPage.Form(null, "", "", null)));
    }

    @PostMapping
    ModelAndView submit(RunPlanPage.Form form, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        try {
            return Pages.redirect(propose(form, Actor.user(caller.userId())).href());
        } catch (Refusal refusal) {
            return pages.refuse(
                    TEMPLATE,
                    page(form),
                    refusal instanceof PlanRefusal ? refusal : withPlanErrors(refusal, form.plan()));
        }
    }

    private Experiment propose(RunPlanPage.Form form, Actor owner) {
        UUID project = form.project();
        if ((project == null) == form.folder().isBlank()) {
            throw Refusal.invalid(
                    project == null
                            ? "Say which code to run: choose a project, or give a repository's folder."
                            : "Choose a project or give a folder, not both.");
        }
        return project == null
                ? proposals.propose(form.plan(), Projects.fullPath(form.folder()), form.belief(), owner)
                : proposals.propose(form.plan(), projects.get(project), form.belief(), owner);
    }

    /** A mistake in the folder must not hide those in the plan. */
    private static Refusal withPlanErrors(Refusal refusal, String plan) {
        String errors = Plans.check(plan, PlanAuthor.OWNER).errors().stream()
                .map(error -> "\nLine " + error.line() + ": " + error.message())
                .collect(joining());
        return new Refusal(refusal.kind(), refusal.code(), refusal.getMessage() + errors);
    }

    private RunPlanPage page(RunPlanPage.Form form) {
        return new RunPlanPage(
                form,
                projects.all().stream()
                        .filter(project -> project.settings().repository() != null)
                        .toList(),
                beliefs.testable(form.belief()));
    }
}
