package dev.sagan.conversations;

import static dev.sagan.platform.schema.Tables.AGENT_RUNS;
import static dev.sagan.platform.schema.Tables.COMMENT_ANSWERS;
import static dev.sagan.platform.schema.Tables.GUEST_ALLOWANCES;

import dev.sagan.access.Account;
import dev.sagan.access.Accounts;
import dev.sagan.access.Caller;
import dev.sagan.access.GuestRemoved;
import dev.sagan.agents.AgentRuns;
import dev.sagan.discussion.Author;
import dev.sagan.discussion.Comment;
import dev.sagan.discussion.Topic;
import dev.sagan.notifications.Notice;
import dev.sagan.notifications.NotificationKind;
import dev.sagan.notifications.Notifier;
import dev.sagan.platform.Amounts;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/** What each guest's questions to an agent may cost. It is nothing until the owner sets it. */
@Service
public class Allowances {
    public static final int DAYS = 30;

    private final DSLContext db;
    private final Transactions transactions;
    private final Accounts accounts;
    private final AgentRuns agentRuns;
    private final Notifier notifier;

    Allowances(DSLContext db, Transactions transactions, Accounts accounts, AgentRuns agentRuns, Notifier notifier) {
        this.db = db;
        this.transactions = transactions;
        this.accounts = accounts;
        this.agentRuns = agentRuns;
        this.notifier = notifier;
    }

    /** {@code spentUsd} is that of the last {@link #DAYS} days, at list prices. */
    public record Allowance(UUID userId, String name, BigDecimal usd, BigDecimal spentUsd) {
        BigDecimal left() {
            return usd.subtract(spentUsd);
        }
    }

    public List<Allowance> all() {
        return accounts.guests().stream().map(this::of).toList();
    }

    /** Whether the person is the owner, or a guest who has been given any. It may be used up. */
    public boolean mayAsk(Caller caller) {
        return caller.isOwner()
                || db.fetchExists(
                        GUEST_ALLOWANCES,
                        GUEST_ALLOWANCES.USER_ID.eq(caller.userId()),
                        GUEST_ALLOWANCES.USD.gt(BigDecimal.ZERO));
    }

    /** It holds for an answer that is under way too. */
    public Allowance set(UUID guestId, BigDecimal usd) {
        if (usd.signum() < 0 || !Amounts.isSane(usd)) {
            throw Refusal.invalid("An allowance is an amount in dollars, 0 or more.");
        }
        return transactions.call(() -> {
            Account guest = accounts.guest(guestId);
            db.insertInto(GUEST_ALLOWANCES)
                    .set(GUEST_ALLOWANCES.USER_ID, guestId)
                    .set(GUEST_ALLOWANCES.USD, usd)
                    .onConflict(GUEST_ALLOWANCES.USER_ID)
                    .doUpdate()
                    .set(GUEST_ALLOWANCES.USD, usd)
                    .execute();
            underWay(guestId)
                    .forEach(runId ->
                            agentRuns.setAllowance(runId, usd.subtract(spent(guestId, AGENT_RUNS.ID.ne(runId)))));
            return of(guest);
        });
    }

    /** Locks it. A guest has one answer under way at a time, so all that is left can go to that one. */
    BigDecimal requireLeft(UUID guestId) {
        db.selectFrom(GUEST_ALLOWANCES)
                .where(GUEST_ALLOWANCES.USER_ID.eq(guestId))
                .forUpdate()
                .execute();
        Allowance allowance = of(accounts.get(guestId));
        if (allowance.left().signum() <= 0) {
            throw Refusal.conflict(
                    "allowance_spent",
                    allowance.usd().signum() == 0
                            ? "The owner has given you no allowance for questions to an agent. Ask the owner for one."
                            : "Your allowance for questions to an agent is used up. Ask the owner to raise it.");
        }
        if (!underWay(guestId).isEmpty()) {
            throw Refusal.conflict(
                    "answer_in_flight", "Your last question is still being answered. Ask again after that.");
        }
        return allowance.left();
    }

    /** Lets the run spend what is left, and tells the owner that it does. */
    void grant(UUID runId, BigDecimal left, Comment question, Topic topic) {
        agentRuns.setAllowance(runId, left);
        String title = question.authorName() + " asked "
                + Author.of(agentRuns.get(runId)).kind().label() + " about " + topic.title();
        notifier.send(
                Notice.of(NotificationKind.CLAUDE_STARTED, title, null, "/agent/" + runId)
                        .about(topic.entity())
                        .ofAgentRun(runId),
                List.of(accounts.owner().id()));
    }

    @EventListener
    void stopAnswersTo(GuestRemoved removed) {
        underWay(removed.userId()).forEach(agentRuns::cancel);
    }

    private Allowance of(Account guest) {
        BigDecimal usd = db.fetchOptional(GUEST_ALLOWANCES, GUEST_ALLOWANCES.USER_ID.eq(guest.id()))
                .map(row -> row.getUsd())
                .orElse(BigDecimal.ZERO);
        return new Allowance(guest.id(), guest.name(), usd, spent(guest.id(), DSL.noCondition()));
    }

    private BigDecimal spent(UUID guestId, Condition runs) {
        return db.select(DSL.coalesce(DSL.sum(AGENT_RUNS.COST_USD), BigDecimal.ZERO))
                .from(COMMENT_ANSWERS.join(AGENT_RUNS).on(AGENT_RUNS.ID.eq(COMMENT_ANSWERS.AGENT_RUN_ID)))
                .where(
                        COMMENT_ANSWERS.GUEST_ID.eq(guestId),
                        AGENT_RUNS.CREATED_AT.gt(Instant.now().minus(Duration.ofDays(DAYS))),
                        runs)
                .fetchSingle()
                .value1();
    }

    private List<UUID> underWay(UUID guestId) {
        return db.select(COMMENT_ANSWERS.AGENT_RUN_ID)
                .from(COMMENT_ANSWERS)
                .where(COMMENT_ANSWERS.GUEST_ID.eq(guestId), COMMENT_ANSWERS.POSTED.isFalse())
                .fetch(COMMENT_ANSWERS.AGENT_RUN_ID);
    }
}
