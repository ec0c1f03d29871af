package dev.sagan.spend;

import static dev.sagan.platform.schema.Tables.POLICY_APPROVALS;

import dev.sagan.platform.Amounts;
import dev.sagan.platform.schema.tables.records.PolicyApprovalsRecord;
import dev.sagan.projects.Policy;
import dev.sagan.projects.Project;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Weighs plans against their project's policy, and keeps count of what it has let through. */
@Service
public class PolicyApprovals {
    /**
     * The most that a plan can use.
     *
     * @param machinesUsd its jobs' worst case
     * @param maxUsd its own budget's limit, which covers agents too
     */
    public record Demand(
            BigDecimal gpuHours,
            BigDecimal machinesUsd,
            @Nullable BigDecimal maxUsd) {}

    public sealed interface Ruling {
        /** The work must be stopped at {@code maxUsd} for the rule to hold. */
        record Granted(String rule, @Nullable BigDecimal maxUsd) implements Ruling {}

        record Declined(String why) implements Ruling {}
    }

    private static final Duration DAY = Duration.ofHours(24);

    private final DSLContext db;

    PolicyApprovals(DSLContext db) {
        this.db = db;
    }

    /** For the transaction that approves: a grant is counted at once, and the project's other plans wait their turn. */
    public Ruling claim(Project project, UUID sealId, Demand demand) {
        Policy policy = project.policy();
        takeTurn(project);
        // What agents will spend is not known, so a plan with no budget counts for all that it is allowed.
        BigDecimal maxUsd = demand.maxUsd() != null ? demand.maxUsd() : policy.planUsd();
        BigDecimal usd = maxUsd == null ? demand.machinesUsd() : maxUsd.max(demand.machinesUsd());
        Optional<String> excess = over("it may use ", demand.gpuHours(), policy.planGpuHours(), Amounts::gpuHours)
                .or(() -> over("it may cost ", usd, policy.planUsd(), Amounts::dollars))
                .or(() -> over(
                        "with it the last 24 hours come to ",
                        lastDay(project, POLICY_APPROVALS.GPU_HOURS).add(demand.gpuHours()),
                        policy.dayGpuHours(),
                        Amounts::gpuHours))
                .or(() -> over(
                        "with it the last 24 hours come to ",
                        lastDay(project, POLICY_APPROVALS.USD).add(usd),
                        policy.dayUsd(),
                        Amounts::dollars));
        if (excess.isPresent()) {
            return new Ruling.Declined(excess.get());
        }
        db.executeInsert(new PolicyApprovalsRecord()
                .setSealId(sealId)
                .setProjectId(project.id())
                .setGpuHours(demand.gpuHours())
                .setUsd(usd)
                .setRule(policy.rule()));
        return new Ruling.Granted(policy.rule(), maxUsd);
    }

    /**
     * For running a plan's jobs once more, unasked. Dollars are held by its budget, but GPU-hours by nothing else, so they
     * are claimed anew. A plan that the policy did not approve is not its to refuse.
     */
    public boolean claimRerun(Project project, UUID sealId, BigDecimal gpuHours) {
        takeTurn(project);
        PolicyApprovalsRecord grant = db.fetchOne(POLICY_APPROVALS, POLICY_APPROVALS.SEAL_ID.eq(sealId));
        if (grant == null || gpuHours.signum() == 0) {
            return true;
        }
        Policy policy = project.policy();
        BigDecimal total = grant.getGpuHours().add(gpuHours);
        boolean fits = isWithin(total, policy.planGpuHours())
                && isWithin(lastDay(project, POLICY_APPROVALS.GPU_HOURS).add(gpuHours), policy.dayGpuHours());
        if (fits) {
            db.executeUpdate(grant.setGpuHours(total));
        }
        return fits;
    }

    private void takeTurn(Project project) {
        db.execute("select pg_advisory_xact_lock(hashtext({0}))", DSL.val("policy/" + project.id()));
    }

    private static boolean isWithin(BigDecimal amount, @Nullable BigDecimal limit) {
        return limit == null || amount.compareTo(limit) <= 0;
    }

    private BigDecimal lastDay(Project project, Field<BigDecimal> amount) {
        return db.select(DSL.coalesce(DSL.sum(amount), BigDecimal.ZERO))
                .from(POLICY_APPROVALS)
                .where(
                        POLICY_APPROVALS.PROJECT_ID.eq(project.id()),
                        POLICY_APPROVALS.CREATED_AT.gt(Instant.now().minus(DAY)))
                .fetchSingle()
                .value1();
    }

    private static Optional<String> over(
            String lead, BigDecimal amount, @Nullable BigDecimal limit, Function<BigDecimal, String> words) {
        return limit == null || amount.compareTo(limit) <= 0
                ? Optional.empty()
                : Optional.of(lead + words.apply(amount) + ", and the limit is " + words.apply(limit));
    }
}
