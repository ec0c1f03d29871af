package dev.sagan.tracking;

import static dev.sagan.platform.schema.Tables.METRIC_RUNS;

import dev.sagan.compute.Job;
import dev.sagan.platform.Refusal;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Whose runs a caller may read and write: all, or those of one job, in any of its tries. */
public record Reach(@Nullable Job job) {
    public static final Reach OWNER = new Reach(null);

    public void requireOwner(String deed) {
        if (job != null) {
            throw refusal("A job's token cannot " + deed + ". Use an owner token.");
        }
    }

    static Refusal refusal(String message) {
        return new Refusal(Refusal.Kind.FORBIDDEN, "owner_required", message);
    }

    @Nullable
    String jobKey() {
        return job == null ? null : job.runId() + "/" + job.label();
    }

    @Nullable
    UUID projectId() {
        return job == null ? null : job.launch().projectId();
    }

    Condition runs() {
        return job == null ? DSL.noCondition() : METRIC_RUNS.JOB_KEY.eq(jobKey());
    }
}
