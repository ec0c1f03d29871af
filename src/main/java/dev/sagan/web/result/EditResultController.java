package dev.sagan.web.result;

import dev.sagan.access.Caller;
import dev.sagan.platform.Refusal;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/clean-results/{id}/edit")
class EditResultController {
    private static final String TEMPLATE = "result/edit";

    private final Pages pages;
    private final CleanResults results;

    EditResultController(Pages pages, CleanResults results) {
        this.pages = pages;
        this.results = results;
    }

    @GetMapping
    ModelAndView form(@PathVariable UUID id) {
        CleanResult result = results.get(id);
        return pages.show(TEMPLATE, new EditResultPage(result, EditResultPage.Form.of(result.text())));
    }

    @PostMapping
    ModelAndView save(@PathVariable UUID id, EditResultPage.Form form, @AuthenticationPrincipal Caller caller) {
        try {
            return Pages.redirect(results.edit(id, form::replacing, Actor.user(caller.userId()))
                    .href());
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, new EditResultPage(results.get(id), form), refusal);
        }
    }
}
