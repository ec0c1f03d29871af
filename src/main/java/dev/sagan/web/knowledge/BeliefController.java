package dev.sagan.web.knowledge;

import dev.sagan.access.Caller;
import dev.sagan.knowledge.Bearing;
import dev.sagan.knowledge.BeliefStatus;
import dev.sagan.knowledge.BeliefUpdates;
import dev.sagan.platform.Refusal;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Pages;
import dev.sagan.writeups.Confidence;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/e/belief/{id}")
class BeliefController {

    private static final String TEMPLATE = "knowledge/belief";

    record UpdateForm(Bearing bearing, BeliefStatus status, Confidence confidence, String note, int version) {}

    private final Pages pages;
    private final BeliefPages beliefPages;
    private final BeliefUpdates updates;

    BeliefController(Pages pages, BeliefPages beliefPages, BeliefUpdates updates) {
        this.pages = pages;
        this.beliefPages = beliefPages;
        this.updates = updates;
    }

    @GetMapping
    ModelAndView show(@PathVariable UUID id) {
        return pages.show(TEMPLATE, beliefPages.read(id));
    }

    @PostMapping("/updates/{resultId}/confirm")
    ModelAndView confirm(
            @PathVariable UUID id,
            @PathVariable UUID resultId,
            UpdateForm form,
            @AuthenticationPrincipal Caller caller) {
        var word = new BeliefUpdates.Confirmation(
                form.bearing(), form.status(), form.confidence(), form.note(), form.version());
        try {
            return Pages.redirect(updates.confirm(id, resultId, word, Actor.user(caller.userId()))
                    .href());
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, beliefPages.read(id), refusal).addObject("note", form.note());
        }
    }

    @PostMapping("/updates/{resultId}/dismiss")
    ModelAndView dismiss(@PathVariable UUID id, @PathVariable UUID resultId, @AuthenticationPrincipal Caller caller) {
        try {
            return Pages.redirect(
                    updates.dismiss(id, resultId, Actor.user(caller.userId())).href());
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, beliefPages.read(id), refusal);
        }
    }
}
