package dev.sagan.board;

import dev.sagan.experiments.Column;
import dev.sagan.platform.database.Transactions;
import dev.sagan.results.ResultStatus;
import dev.sagan.workflow.ResultDecisions;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Which status takes a result to a column. */
@Component
class ResultSteps {
    private final Transactions transactions;
    private final ResultDecisions results;

    ResultSteps(Transactions transactions, ResultDecisions results) {
        this.transactions = transactions;
        this.results = results;
    }

    @Nullable
    Step to(ResultCard card, Column to) {
        if (card.status() == ResultStatus.RETRACTED) {
            return null;
        }
        return switch (to) {
            case CLEAN_RESULTS -> status(card, "Make it a draft", ResultStatus.DRAFT);
            case REVIEW -> status(card, "Put it in review", ResultStatus.REVIEWING);
            case BLOCKED -> status(card, "Mark it blocked", ResultStatus.BLOCKED);
            case DONE ->
                status(card, "Accept", ResultStatus.APPROVED)
                        .warning("It will count as accepted, if its numbers pass their checks.");
            case ARCHIVED -> status(card, "Archive", ResultStatus.ARCHIVED);
            case LATER, IDEA, PLANNING, APPROVAL, RUNNING, INTERPRETING, FOLLOWUPS_RUNNING -> null;
        };
    }

    private Step.Work status(ResultCard card, String label, ResultStatus status) {
        return Step.Work.of(label, actor -> transactions.run(() -> results.setStatus(card.id(), status, actor)));
    }
}
