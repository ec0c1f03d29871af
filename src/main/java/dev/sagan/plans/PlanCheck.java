package dev.sagan.plans;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of checking a plan. Problems are in line order.
 *
 * @param jobs the number of jobs, which like the cost is given as far as it can be known even when there are errors
 * @param plan non-null exactly when there are no errors
 */
public record PlanCheck(
        List<Problem> errors,
        List<Problem> warnings,
        int jobs,
        Cost cost,
        @Nullable Plan plan) {

    public PlanCheck {
        errors = List.copyOf(errors);
        warnings = List.copyOf(warnings);
    }

    public boolean ok() {
        return errors.isEmpty();
    }
}
