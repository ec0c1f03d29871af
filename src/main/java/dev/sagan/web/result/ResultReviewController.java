package dev.sagan.web.result;

import dev.sagan.access.Caller;
import dev.sagan.platform.Refusal;
import dev.sagan.results.CleanResults;
import dev.sagan.results.ResultChecks;
import dev.sagan.results.ResultEditor;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.discussion.DiscussionForm;
import dev.sagan.web.discussion.DiscussionForms;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/clean-results/{id}")
class ResultReviewController {
    private final Pages pages;
    private final ResultPages resultPages;
    private final CleanResults results;
    private final DiscussionForms forms;
    private final ResultEditor editor;
    private final ResultChecks checks;

    ResultReviewController(
            Pages pages,
            ResultPages resultPages,
            CleanResults results,
            DiscussionForms forms,
            ResultEditor editor,
            ResultChecks checks) {
        this.pages = pages;
        this.resultPages = resultPages;
        this.results = results;
        this.forms = forms;
        this.editor = editor;
        this.checks = checks;
    }

    @PostMapping("/comments")
    ModelAndView discuss(@PathVariable UUID id, DiscussionForm form, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        try {
            forms.carryOut(new Entity(EntityKind.CLEAN_RESULT, id), form, caller);
            return Pages.redirect(results.get(id).href() + form.anchor());
        } catch (Refusal refusal) {
            return pages.refuse(ResultPages.TEMPLATE, resultPages.read(id), refusal)
                    .addObject("typed", form);
        }
    }

    @PostMapping("/restore")
    ModelAndView restore(@PathVariable UUID id, @RequestParam UUID version) {
        try {
            return Pages.redirect(editor.restore(id, version).href());
        } catch (Refusal refusal) {
            return pages.refuse(ResultPages.TEMPLATE, resultPages.read(id), refusal);
        }
    }

    @PostMapping("/waivers")
    ModelAndView waive(
            @PathVariable UUID id,
            @RequestParam String number,
            @RequestParam String reason,
            @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        try {
            checks.waive(id, number, reason, Actor.user(caller.userId()));
            return Pages.redirect(results.get(id).href());
        } catch (Refusal refusal) {
            return pages.refuse(ResultPages.TEMPLATE, resultPages.read(id), refusal);
        }
    }
}
