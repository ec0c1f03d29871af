package dev.sagan.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sagan.api.ExperimentJson.ExperimentView;
import dev.sagan.api.ExperimentJson.Moved;
import dev.sagan.api.ExperimentJson.SealView;
import dev.sagan.api.ExperimentRequests.Approval;
import dev.sagan.api.ExperimentRequests.Proposal;
import dev.sagan.experiments.MachineTerms;
import dev.sagan.plans.PlanAuthor;
import dev.sagan.plans.PlanCheck;
import dev.sagan.plans.Plans;
import dev.sagan.plans.Problem;
import dev.sagan.plans.Requirements;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that sets work going, and reports where the experiment then stands. */
abstract class WorkCommand extends Subcommand {
    private record Unapproved(
            String error, String message, @JsonUnwrapped Outcome.Summary experiment) {}

    /** Checks a plan here, so that a mistake is reported with no wait for a server. Empty if there was one. */
    final Optional<String> checkedPlan(Path file) throws IOException, InterruptedException {
        String text = LocalFiles.readText(file);
        PlanCheck check = Plans.check(text, PlanAuthor.OWNER);
        PlanReport.problems(file, List.of(), check.warnings()).forEach(output()::progress);
        if (!check.ok()) {
            PlanReport.printInvalid(output(), file, check.errorsWith(unmet(check.requirements())));
            exitWithFailure();
            return Optional.empty();
        }

        return Optional.of(text);
    }

    /** What the server would refuse too, as far as this command can tell without starting one. */
    List<Problem> unmet(Requirements requirements) throws IOException, InterruptedException {
        return List.of();
    }

    final Moved propose(String planText, Path repository, @Nullable UUID beliefId)
            throws IOException, InterruptedException {
        return api().post(
                        ExperimentArgument.EXPERIMENTS + "/propose",
                        new Proposal(planText, repository.toString(), null, beliefId),
                        Moved.class);
    }

    /** Shows a plan that has just been proposed, asks, and runs it. */
    final void decide(Moved proposed, boolean yes, boolean detach) throws IOException, InterruptedException {
        ExperimentView experiment = proposed.experiment();
        SealView seal = requireNonNull(proposed.seal());
        showCard(experiment, seal);
        if (yes || (shell().isTerminal() && ownerAgrees())) {
            approveAndReport(experiment, seal, detach);
            return;
        }
        output().progress(
                        shell().isTerminal()
                                ? "Nothing was approved."
                                : "Nothing was approved: there is no terminal to ask on, and no --yes.");
        report(outcomeOf(experiment));
        if (!detach) {
            exitWithFailure();
        }
    }

    private void approveAndReport(ExperimentView experiment, SealView seal, boolean detach)
            throws IOException, InterruptedException {
        ExperimentView approved;
        try {
            approved = approve(experiment, seal.hash(), null);
        } catch (ApiRefusal refusal) {
            if (!refusal.code().equals("approve_scope_required")) {
                throw refusal;
            }
            Outcome outcome = outcomeOf(experiment);
            String message = "#" + experiment.number() + " was proposed, and waits for approval: " + outcome.url()
                    + "\n" + refusal.explanation();
            output().error(new Unapproved(refusal.code(), message, outcome.summary(null)), message);
            outcome.advice().forEach(output()::progress);
            exitWithFailure();
            return;
        }
        report(followIf(!detach, approved));
    }

    final void showCard(ExperimentView experiment, SealView seal) {
        ApprovalCard.of(experiment, seal).forEach(output()::progress);
        MachineTerms machines = new MachineTerms(seal.plan());
        if (machines.leavesDisks()) {
            output().progress(
                            deletesDisks()
                                    ? "Each disk is deleted once its outputs are verified. Undeclared files go with it."
                                    : "Stopped disks are " + machines.keptDisks() + " until you delete them."
                                            + " --delete-disks does that once outputs are verified.");
        }
    }

    boolean deletesDisks() {
        return false;
    }

    final boolean ownerAgrees() throws IOException {
        shell().err().print("Approve and run it? [y/N] ");
        shell().err().flush();
        return requireNonNullElse(shell().in().readLine(), "").strip().matches("(?i)y|yes");
    }

    final ExperimentView approve(ExperimentView experiment, @Nullable String seal, @Nullable String note)
            throws IOException, InterruptedException {
        return api().post(
                        ExperimentArgument.path(experiment) + "/approve",
                        new Approval(seal, null, note, deletesDisks()),
                        Moved.class)
                .experiment();
    }

    final Outcome followIf(boolean wanted, ExperimentView experiment) throws IOException, InterruptedException {
        if (wanted) {
            new Follower(api(), server(), output()).follow(experiment);
        }
        Outcome outcome = outcomeOf(experiment);
        if (wanted && outcome.isSetback()) {
            exitWithFailure();
        }
        return outcome;
    }

    final Outcome outcomeOf(ExperimentView experiment) throws IOException, InterruptedException {
        return Outcome.fetch(api(), server(), experiment);
    }

    final void report(Outcome outcome) {
        output().result(outcome.summary(null), outcome.lines());
        outcome.advice().forEach(output()::progress);
        if (server().isOwn()) {
            String what = outcome.experiment().working()
                    ? "a job or agent that has started goes on, and the rest waits for: "
                    : "for the pages, run: ";
            output().progress("No server is running now; " + what + server().serveCommand());
        }
    }

    /** Whether to stay until the work ends. By default a command does only if it is itself the server. */
    static final class Following {
        @Option(
                names = {"-f", "--follow"},
                description = "Wait for the work to end. Implied when no server was running.")
        boolean follow;

        @Option(names = "--detach", description = "Never wait for the work.")
        boolean detach;

        boolean isWanted(Server server) {
            return !detach && (follow || server.isOwn());
        }
    }
}
