package dev.sagan.workflow;

import static java.util.stream.Collectors.joining;

import dev.sagan.plans.Problem;
import dev.sagan.platform.Refusal;
import java.util.List;

/** A plan cannot be proposed. Holds every error, each with its line. */
public final class PlanRefusal extends Refusal {
    private final transient List<Problem> errors;

    PlanRefusal(List<Problem> errors) {
        super(
                Kind.INVALID,
                "invalid_plan_md",
                errors.stream()
                        .map(error -> "Line " + error.line() + ": " + error.message())
                        .collect(joining("\n")));
        this.errors = List.copyOf(errors);
    }

    public List<Problem> errors() {
        return errors;
    }
}
