package dev.sagan.plans;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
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
        Requirements requirements,
        @Nullable Plan plan) {

    public PlanCheck {
        errors = List.copyOf(errors);
        warnings = List.copyOf(warnings);
    }

    /** The plan's own errors together with those that a server found, in line order. */
    public List<Problem> errorsWith(List<Problem> more) {
        return Stream.concat(errors.stream(), more.stream())
                .distinct()
                .sorted(Comparator.comparingInt(Problem::line))
                .toList();
    }

    public boolean ok() {
        return errors.isEmpty();
    }
}
