package dev.sagan.cli;

import dev.sagan.plans.PlanAuthor;
import dev.sagan.plans.PlanCheck;
import dev.sagan.plans.Plans;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "plan", description = "Check a plan. It needs no server.", subcommands = PlanCommands.Check.class)
final class PlanCommands {
    @Command(name = "check", description = "List every mistake in a plan with its line, and what its jobs would cost.")
    static final class Check extends Subcommand {
        @Parameters(paramLabel = "PLAN", description = "A Markdown file.")
        Path file;

        @Override
        void run() throws IOException {
            PlanCheck check = Plans.check(LocalFiles.readText(file), PlanAuthor.OWNER);
            List<String> lines = new ArrayList<>(PlanReport.problems(file, check.errors(), check.warnings()));
            lines.add(
                    check.ok()
                            ? "The plan is valid: " + PlanReport.size(check.jobs(), check.cost())
                            : PlanReport.verdictOn(check.errors()));
            output().result(PlanReport.of(check), lines);
            if (!check.ok()) {
                exitWithFailure();
            }
        }
    }
}
