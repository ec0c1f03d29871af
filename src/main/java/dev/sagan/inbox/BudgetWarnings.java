package dev.sagan.inbox;

import dev.sagan.access.Accounts;
import dev.sagan.notifications.Notice;
import dev.sagan.notifications.NotificationKind;
import dev.sagan.notifications.Notifier;
import dev.sagan.platform.tasks.Next;
import dev.sagan.platform.tasks.TaskHandler;
import dev.sagan.spend.BudgetWarned;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Work goes on past a warning, so it is not in the inbox. The owner is told all the same. */
@Component
class BudgetWarnings implements TaskHandler<BudgetWarned> {
    private static final Logger LOG = LoggerFactory.getLogger(BudgetWarnings.class);

    private final Labels labels;
    private final Notifier notifier;
    private final Accounts accounts;

    BudgetWarnings(Labels labels, Notifier notifier, Accounts accounts) {
        this.labels = labels;
        this.notifier = notifier;
        this.accounts = accounts;
    }

    @Override
    public Class<BudgetWarned> type() {
        return BudgetWarned.class;
    }

    @Override
    public Next run(BudgetWarned warning) {
        Label label = labels.of(warning.scope());
        notifier.send(
                Notice.of(
                                NotificationKind.SYSTEM,
                                "Budget warning: " + label.text(),
                                warning.note(),
                                label.href() + "#spend")
                        .about(warning.scope())
                        .once("budget-" + warning.budgetId()),
                List.of(accounts.owner().id()));
        return Next.DONE;
    }

    @Override
    public void giveUp(BudgetWarned warning, Throwable cause) {
        LOG.error("Could not tell the owner: {}", warning.note(), cause);
    }
}
