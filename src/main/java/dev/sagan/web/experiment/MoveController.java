package dev.sagan.web.experiment;

import dev.sagan.access.Caller;
import dev.sagan.access.LocalPath;
import dev.sagan.agents.AgentProviders;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Pages;
import dev.sagan.workflow.OwnerMove;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** Every move but Revise, which has an editor of its own. */
@Controller
@RequestMapping("/e/experiment/{id}")
class MoveController {
    private static final String TEMPLATE = "experiment/move";

    private final Pages pages;
    private final Experiments experiments;
    private final ExperimentPages experimentPages;
    private final Projects projects;
    private final MoveMaker moves;
    private final AgentProviders providers;

    MoveController(
            Pages pages,
            Experiments experiments,
            ExperimentPages experimentPages,
            Projects projects,
            MoveMaker moves,
            AgentProviders providers) {
        this.pages = pages;
        this.experiments = experiments;
        this.experimentPages = experimentPages;
        this.projects = projects;
        this.moves = moves;
        this.providers = providers;
    }

    @GetMapping("/{code}")
    ModelAndView confirm(@PathVariable UUID id, @PathVariable String code) {
        Experiment experiment = experiments.get(id);
        OwnerMove move = named(code);
        if (!Moves.asksFirst(move) || !move.isOpenTo(experiment)) {
            return Pages.redirect(experiment.href());
        }
        return pages.show(TEMPLATE, page(experiment, move, new MovePage.Form("", "", null, null, null, null)));
    }

    @PostMapping("/{code}")
    ModelAndView make(
            @PathVariable UUID id,
            @PathVariable String code,
            MovePage.Form form,
            @RequestParam(defaultValue = "") String next,
            @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        OwnerMove move = named(code);
        try {
            Experiment experiment = experiments.get(id);
            moves.make(experiment, move, form, Actor.user(caller.userId()));
            return Pages.redirect(LocalPath.isLocal(next) ? next : experiment.href());
        } catch (Refusal refusal) {
            return Moves.asksFirst(move)
                    ? pages.refuse(TEMPLATE, page(experiments.get(id), move, form), refusal)
                    : pages.refuse(ExperimentController.TEMPLATE, experimentPages.read(id, Focus.NONE), refusal);
        }
    }

    private MovePage page(Experiment experiment, OwnerMove move, MovePage.Form form) {
        String agentProblem =
                move == OwnerMove.DISPATCH_PLANNER ? providers.problem().orElse(null) : null;
        return new MovePage(experiment, move, form, projects.all(), agentProblem);
    }

    private static OwnerMove named(String code) {
        return Coded.find(OwnerMove.class, code).orElseThrow(() -> Refusal.notFound("An experiment has no such page."));
    }
}
