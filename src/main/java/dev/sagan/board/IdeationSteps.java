package dev.sagan.board;

import dev.sagan.experiments.Column;
import dev.sagan.ideation.IdeaCard;
import dev.sagan.ideation.IdeaCards;
import dev.sagan.ideation.Promotions;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Actor;
import dev.sagan.workflow.Proposals;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** An idea card is promoted, dismissed or restored. */
@Component
class IdeationSteps {
    private final Transactions transactions;
    private final IdeaCards cards;
    private final Promotions promotions;
    private final Proposals proposals;

    IdeationSteps(Transactions transactions, IdeaCards cards, Promotions promotions, Proposals proposals) {
        this.transactions = transactions;
        this.cards = cards;
        this.promotions = promotions;
        this.proposals = proposals;
    }

    @Nullable
    Step to(IdeaCard card, Column column) {
        return switch (column) {
            case IDEA -> Step.Work.of("Restore", actor -> cards.setArchived(card.id(), false, actor));
            case ARCHIVED -> Step.Work.of("Dismiss", actor -> cards.setArchived(card.id(), true, actor));
            case PLANNING ->
                new Step.Decision(
                        "Promote it", card::href, Step.Work.ofAgent("Send the planner", actor -> start(card, actor)));
            default -> null;
        };
    }

    private UUID start(IdeaCard card, Actor actor) {
        return transactions.call(() -> {
            Promotions.Filing filing = promotions.usualFor(card, IdeaCard.Target.EXPERIMENT);
            return proposals.dispatchPlanner(
                    promotions.promote(card.id(), filing, actor).id(), null, actor);
        });
    }
}
