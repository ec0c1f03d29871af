package dev.sagan.web.experiment;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Caller;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.PlanVersion;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.experiments.Route;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Pages;
import dev.sagan.workflow.OwnerMove;
import dev.sagan.workflow.Proposals;
import java.util.UUID;
import java.util.function.Consumer;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/e/experiment/{id}/revise")
class ReviseController {
    private static final String TEMPLATE = "experiment/revise";

    private final Pages pages;
    private final Experiments experiments;
    private final PlanVersions plans;
    private final Projects projects;
    private final Proposals proposals;
    private final MoveMaker moves;

    ReviseController(
            Pages pages,
            Experiments experiments,
            PlanVersions plans,
            Projects projects,
            Proposals proposals,
            MoveMaker moves) {
        this.pages = pages;
        this.experiments = experiments;
        this.plans = plans;
        this.projects = projects;
        this.proposals = proposals;
        this.moves = moves;
    }

    @GetMapping
    ModelAndView form(@PathVariable UUID id) {
        Experiment experiment = experiments.get(id);
        if (!OwnerMove.REVISE.isOpenTo(experiment)) {
            return Pages.redirect(experiment.href());
        }
        String plan = plans.latest(id).map(PlanVersion::markdown).orElse("");
        Route route = requireNonNullElse(experiment.progress().route(), Route.LIGHT);
        return pages.show(
                TEMPLATE, new RevisePage(experiment, new RevisePage.Form(plan, route, null, null), projects.all()));
    }

    @PostMapping
    ModelAndView revise(@PathVariable UUID id, RevisePage.Form form, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        try {
            Route route = form.route();
            if (route == null) {
                throw Refusal.invalid("Choose which code the plan runs.");
            }
            Consumer<Experiment> unmoved = experiment -> MoveMaker.requireUnmoved(experiment, form.attempt());
            Actor owner = Actor.user(caller.userId());
            return Pages.redirect(
                    moves.inProject(id, form.project(), () -> proposals.revise(id, form.plan(), route, owner, unmoved))
                            .href());
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, new RevisePage(experiments.get(id), form, projects.all()), refusal);
        }
    }
}
