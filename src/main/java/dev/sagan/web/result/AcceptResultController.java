package dev.sagan.web.result;

import static java.util.Objects.requireNonNull;

import dev.sagan.access.Caller;
import dev.sagan.inbox.InboxItem;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Pages;
import dev.sagan.workflow.Decisions;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/clean-results")
class AcceptResultController {
    private final Pages pages;
    private final CleanResults results;
    private final ResultPages resultPages;
    private final Decisions decisions;
    private final Transactions transactions;

    AcceptResultController(
            Pages pages,
            CleanResults results,
            ResultPages resultPages,
            Decisions decisions,
            Transactions transactions) {
        this.pages = pages;
        this.results = results;
        this.resultPages = resultPages;
        this.decisions = decisions;
        this.transactions = transactions;
    }

    @PostMapping("/{id}")
    ModelAndView promote(
            @PathVariable UUID id,
            @RequestParam boolean useful,
            @RequestParam(required = false) @Nullable Integer version,
            @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        CleanResult result = results.get(id);
        try {
            if (resultPages.ask(result).orElse(null) != InboxItem.Ask.PROMOTE) {
                throw Refusal.conflict(
                        "wrong_status",
                        "This result no longer waits for you: it was judged, or its experiment has moved on.");
            }
            transactions.run(() -> {
                decisions.promote(
                        requireNonNull(result.source().experimentId()), useful, Actor.user(caller.userId()), null);
                // Promoting has locked the result, so no edit can follow this look.
                if (useful && version != null && version != results.versions(id).size()) {
                    throw Refusal.conflict(
                            "stale_version", "The text changed after you opened it. Read it again, then accept it.");
                }
            });
            return Pages.redirect(result.href());
        } catch (Refusal refusal) {
            return pages.refuse(ResultPages.TEMPLATE, resultPages.read(id), refusal);
        }
    }
}
