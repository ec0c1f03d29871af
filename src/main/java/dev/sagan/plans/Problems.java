package dev.sagan.plans;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects what is wrong with a plan, so that all of it is reported at once. */
final class Problems {
    private final Set<Problem> errors = new LinkedHashSet<>();
    private final Set<Problem> warnings = new LinkedHashSet<>();

    void error(int line, String message) {
        errors.add(new Problem(line, message));
    }

    void warning(int line, String message) {
        warnings.add(new Problem(line, message));
    }

    int errorCount() {
        return errors.size();
    }

    List<Problem> errors() {
        return inLineOrder(errors);
    }

    List<Problem> warnings() {
        return inLineOrder(warnings);
    }

    private static List<Problem> inLineOrder(Set<Problem> problems) {
        return problems.stream().sorted(Comparator.comparingInt(Problem::line)).toList();
    }
}
