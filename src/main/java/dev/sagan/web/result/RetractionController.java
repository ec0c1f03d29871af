package dev.sagan.web.result;

import dev.sagan.access.Caller;
import dev.sagan.inbox.Labels;
import dev.sagan.platform.Refusal;
import dev.sagan.results.Citations;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.Retractions;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/clean-results/{id}/retraction")
class RetractionController {
    private static final String TEMPLATE = "result/retract";

    private final Pages pages;
    private final CleanResults results;
    private final Retractions retractions;
    private final Citations citations;
    private final Labels labels;

    RetractionController(
            Pages pages, CleanResults results, Retractions retractions, Citations citations, Labels labels) {
        this.pages = pages;
        this.results = results;
        this.retractions = retractions;
        this.citations = citations;
        this.labels = labels;
    }

    @GetMapping
    ModelAndView form(@PathVariable UUID id) {
        return pages.show(TEMPLATE, read(id, ""));
    }

    @PostMapping
    ModelAndView decide(
            @PathVariable UUID id,
            @RequestParam String reason,
            @RequestParam boolean undo,
            @AuthenticationPrincipal Caller caller) {
        Actor owner = Actor.user(caller.userId());
        try {
            return Pages.redirect(
                    (undo ? retractions.undo(id, reason, owner) : retractions.retract(id, reason, owner)).href());
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, read(id, reason), refusal);
        }
    }

    @PostMapping("/seen")
    ModelAndView markSeen(@PathVariable UUID id, @RequestParam UUID citing) {
        citations.markSeen(Retractions.require(results.get(id)), citing);
        return Pages.redirect("/");
    }

    private RetractionPage read(UUID id, String reason) {
        CleanResult result = results.get(id);
        return new RetractionPage(
                result,
                citations.of(result).stream()
                        .map(citation -> new RetractionPage.Citing(labels.of(citation.citing()), citation.how()))
                        .toList(),
                reason);
    }
}
