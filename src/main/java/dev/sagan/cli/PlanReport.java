package dev.sagan.cli;

import dev.sagan.evidence.Numbers;
import dev.sagan.plans.Cost;
import dev.sagan.plans.PlanCheck;
import dev.sagan.plans.Problem;
import dev.sagan.platform.Texts;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The outcome of checking a plan, as {@code --json} prints it. */
record PlanReport(
        boolean ok,
        List<Problem> errors,
        List<Problem> warnings,
        int jobs,
        double gpuHours,
        BigDecimal computeUsd,
        BigDecimal storageUsd) {

    /** What a command that needs a valid plan prints when the plan is not. */
    private record Invalid(String error, String message, boolean ok, List<Problem> errors) {}

    static PlanReport of(PlanCheck check) {
        Cost cost = check.cost();
        return new PlanReport(
                check.ok(),
                check.errors(),
                check.warnings(),
                check.jobs(),
                cost.gpuHours(),
                cost.computeUsd(),
                cost.storageUsd());
    }

    static void printInvalid(Output output, Path file, List<Problem> errors) {
        problems(file, errors, List.of()).forEach(output::progress);
        output.error(new Invalid("invalid_plan_md", verdictOn(errors), false, errors), verdictOn(errors));
    }

    /** As a compiler writes them, so that editors can jump to the line. Errors come last, where they are seen. */
    static List<String> problems(Path file, List<Problem> errors, List<Problem> warnings) {
        return Stream.concat(
                        warnings.stream()
                                .map(warning -> file + ":" + warning.line() + ": warning: " + warning.message()),
                        errors.stream().map(error -> file + ":" + error.line() + ": error: " + error.message()))
                .toList();
    }

    static String verdictOn(List<Problem> errors) {
        return "The plan has " + Texts.count(errors.size(), "error") + ".";
    }

    static String size(int jobs, Cost cost) {
        if (cost.worstCaseUsd().signum() == 0) {
            return Texts.count(jobs, "job") + ", at no cost.";
        }
        return Texts.count(jobs, "job") + ", " + Numbers.format(cost.gpuHours()) + " GPU hours, about $"
                + cost.estimatedUsd() + " ($"
                + cost.computeUsd() + " compute, $" + cost.storageUsd() + " storage, $" + cost.apiUsd()
                + " APIs), at worst $"
                + cost.worstCaseUsd() + ".";
    }
}
