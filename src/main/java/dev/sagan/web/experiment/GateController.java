package dev.sagan.web.experiment;

import dev.sagan.access.Caller;
import dev.sagan.experiments.Runs;
import dev.sagan.platform.Refusal;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Pages;
import dev.sagan.workflow.Gatekeeper;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class GateController {
    private final Pages pages;
    private final ExperimentPages experimentPages;
    private final Runs runs;
    private final Gatekeeper gatekeeper;

    GateController(Pages pages, ExperimentPages experimentPages, Runs runs, Gatekeeper gatekeeper) {
        this.pages = pages;
        this.experimentPages = experimentPages;
        this.runs = runs;
        this.gatekeeper = gatekeeper;
    }

    @PostMapping("/runs/{runId}/gates")
    ModelAndView answer(
            @PathVariable UUID runId,
            @RequestParam String job,
            @RequestParam boolean goAhead,
            @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        UUID experimentId = runs.get(runId).experimentId();
        try {
            return Pages.redirect(gatekeeper
                    .answer(runId, job, goAhead, Actor.user(caller.userId()), null)
                    .href());
        } catch (Refusal refusal) {
            return pages.refuse(ExperimentController.TEMPLATE, experimentPages.read(experimentId, Focus.NONE), refusal);
        }
    }
}
