package dev.sagan.web.ideation;

import dev.sagan.access.Caller;
import dev.sagan.ideation.IdeaCard;
import dev.sagan.ideation.IdeaCards;
import dev.sagan.ideation.IdeaSession;
import dev.sagan.ideation.Promotions;
import dev.sagan.inbox.Labels;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Pages;
import dev.sagan.workflow.Proposals;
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
@RequestMapping("/e/idea_card/{id}")
class IdeaCardController {
    private static final String TEMPLATE = "ideation/card";

    private final Pages pages;
    private final Transactions transactions;
    private final IdeaCards cards;
    private final Promotions promotions;
    private final Proposals proposals;
    private final Labels labels;
    private final IdeaCardPages views;

    IdeaCardController(
            Pages pages,
            Transactions transactions,
            IdeaCards cards,
            Promotions promotions,
            Proposals proposals,
            Labels labels,
            IdeaCardPages views) {
        this.pages = pages;
        this.transactions = transactions;
        this.cards = cards;
        this.promotions = promotions;
        this.proposals = proposals;
        this.labels = labels;
        this.views = views;
    }

    @GetMapping
    ModelAndView show(@PathVariable UUID id) {
        IdeaCard card = cards.get(id);
        Promotions.Filing usual = promotions.usualFor(card, IdeaCard.Target.EXPERIMENT);
        return pages.show(
                TEMPLATE,
                views.of(
                        card,
                        new IdeaCardPage.Form(
                                card.text().title(), card.text().bodyMd(), usual.projectId(), usual.beliefId())));
    }

    @PostMapping
    ModelAndView act(
            @PathVariable UUID id,
            IdeaCardPage.Form form,
            @RequestParam IdeaCardPage.Action action,
            @AuthenticationPrincipal Caller caller) {
        try {
            // One transaction, so that a refused start leaves the card as it was.
            return Pages.redirect(transactions.call(() -> carryOut(action, id, form, Actor.user(caller.userId()))));
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, views.of(cards.get(id), form), refusal);
        }
    }

    @PostMapping("/archived")
    ModelAndView setArchived(
            @PathVariable UUID id, @RequestParam boolean archived, @AuthenticationPrincipal Caller caller) {
        return Pages.redirect(IdeaSession.hrefOf(
                cards.setArchived(id, archived, Actor.user(caller.userId())).sessionId()));
    }

    /** Returns where to go next. */
    private String carryOut(IdeaCardPage.Action action, UUID id, IdeaCardPage.Form form, Actor owner) {
        IdeaCard card = cards.edit(id, old -> new IdeaCard.Text(form.title(), form.body()));
        if (action == IdeaCardPage.Action.SAVE) {
            return card.href();
        }
        if (action == IdeaCardPage.Action.START && form.project() == null) {
            throw Refusal.invalid(
                    "The planner needs a project's code to read. Choose a project, or only file the experiment.");
        }
        IdeaCard.Target target = action == IdeaCardPage.Action.TASK ? IdeaCard.Target.TASK : IdeaCard.Target.EXPERIMENT;
        IdeaCard.Promotion promotion =
                promotions.promote(id, new Promotions.Filing(target, form.project(), form.belief()), owner);
        if (action == IdeaCardPage.Action.START) {
            proposals.dispatchPlanner(promotion.id(), null, owner);
        }
        return labels.of(promotion.entity()).href();
    }
}
