package dev.sagan.web.agent;

import dev.sagan.access.Caller;
import dev.sagan.agents.AgentControls;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.KeptClones;
import dev.sagan.agents.Provider;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Pages;
import dev.sagan.workflow.RunRetries;
import java.io.IOException;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

/** The buttons that stop agents and set them going. */
@Controller
@RequestMapping("/agent")
class AgentMovesController {
    private final AgentRuns runs;
    private final AgentControls controls;
    private final KeptClones clones;
    private final RunRetries retries;

    AgentMovesController(AgentRuns runs, AgentControls controls, KeptClones clones, RunRetries retries) {
        this.runs = runs;
        this.controls = controls;
        this.clones = clones;
        this.retries = retries;
    }

    @PostMapping("/halt")
    ModelAndView halt() {
        controls.halt();
        return Pages.redirect("/agent");
    }

    @PostMapping("/unhalt")
    ModelAndView unhalt(@AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        controls.unhalt();
        return Pages.redirect("/agent");
    }

    @PostMapping("/waits/{provider}/end")
    ModelAndView endWait(@PathVariable String provider) {
        controls.endWait(Provider.named(provider));
        return Pages.redirect("/agent");
    }

    @PostMapping("/{id}/cancel")
    ModelAndView cancel(@PathVariable UUID id) {
        runs.cancel(id);
        return toRun(id);
    }

    @PostMapping("/{id}/retry")
    ModelAndView retry(@PathVariable UUID id, @AuthenticationPrincipal Caller caller) throws IOException {
        caller.requireApproveScope();
        return toRun(retries.retry(runs.get(id), Actor.user(caller.userId())).orElse(id));
    }

    @PostMapping("/{id}/clone/save")
    ModelAndView saveClone(@PathVariable UUID id) {
        clones.save(id);
        return toRun(id);
    }

    @PostMapping("/{id}/clone/discard")
    ModelAndView discardClone(@PathVariable UUID id, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        clones.discard(id);
        return toRun(id);
    }

    private static ModelAndView toRun(UUID id) {
        return Pages.redirect("/agent/" + id);
    }
}
