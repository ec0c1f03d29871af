package dev.sagan.web.result;

import dev.sagan.access.Caller;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Pages;
import dev.sagan.workflow.RerunProposals;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
class RerunController {
    private final RerunProposals proposals;

    RerunController(RerunProposals proposals) {
        this.proposals = proposals;
    }

    /** Leads to the approval card. */
    @PostMapping("/runs/{id}/rerun")
    ModelAndView rerun(@PathVariable UUID id, @AuthenticationPrincipal Caller caller) {
        return Pages.redirect(proposals.propose(id, Actor.user(caller.userId())).href());
    }
}
