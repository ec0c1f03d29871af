package dev.sagan.experiments;

import dev.sagan.plans.Plan;
import dev.sagan.plans.PlanAuthor;
import dev.sagan.plans.PlanCheck;
import dev.sagan.plans.Plans;
import dev.sagan.plans.WorkPlans;
import java.time.Instant;

/** One version of an experiment's plan, never changed once stored. The hash is of its text in UTF-8. */
public record PlanVersion(int version, String markdown, String sha256, String authorKind, Instant createdAt) {
    /** For a version that was sealed, and so passed its check. */
    public Plan parse() {
        PlanCheck check = Plans.check(markdown, PlanAuthor.OWNER);
        Plan plan = check.ok()
                ? check.plan()
                : WorkPlans.check(markdown, PlanAuthor.OWNER).plan();
        if (plan == null) {
            throw new IllegalStateException("Plan v" + version + " does not pass its check: " + check.errors());
        }
        return plan;
    }
}
