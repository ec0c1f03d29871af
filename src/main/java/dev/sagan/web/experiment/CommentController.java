package dev.sagan.web.experiment;

import dev.sagan.access.Caller;
import dev.sagan.experiments.Experiments;
import dev.sagan.platform.Refusal;
import dev.sagan.timeline.Entity;
import dev.sagan.web.discussion.DiscussionForm;
import dev.sagan.web.discussion.DiscussionForms;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
class CommentController {
    private final Pages pages;
    private final ExperimentPages experimentPages;
    private final Experiments experiments;
    private final DiscussionForms forms;

    CommentController(Pages pages, ExperimentPages experimentPages, Experiments experiments, DiscussionForms forms) {
        this.pages = pages;
        this.experimentPages = experimentPages;
        this.experiments = experiments;
        this.forms = forms;
    }

    @PostMapping("/e/experiment/{id}/comments")
    ModelAndView discuss(@PathVariable UUID id, DiscussionForm form, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        try {
            forms.carryOut(Entity.experiment(id), form, caller);
            return Pages.redirect(experiments.get(id).href() + form.anchor());
        } catch (Refusal refusal) {
            return pages.refuse(ExperimentController.TEMPLATE, experimentPages.read(id, Focus.NONE), refusal)
                    .addObject("typed", form);
        }
    }
}
