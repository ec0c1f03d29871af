package dev.sagan.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.api.ProjectJson.OneProject;
import dev.sagan.api.ProjectJson.ProjectView;
import dev.sagan.platform.Amounts;
import dev.sagan.projects.Policy;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "policy",
        description = "Show or change what a project may do while you are away. The value none clears a limit.")
final class PolicyCommand extends Subcommand {
    @Parameters(paramLabel = "SLUG")
    String slug;

    @Option(
            names = "--plan-gpu-hours",
            paramLabel = "HOURS",
            description = "Approve plans whose jobs cannot use more than this.")
    @Nullable
    String planGpuHours;

    @Option(names = "--plan-usd", paramLabel = "USD", description = "Approve plans that fit this, and stop them there.")
    @Nullable
    String planUsd;

    @Option(names = "--day-gpu-hours", paramLabel = "HOURS", description = "Approve no more than this in 24 hours.")
    @Nullable
    String dayGpuHours;

    @Option(names = "--day-usd", paramLabel = "USD", description = "Approve no more than this in 24 hours.")
    @Nullable
    String dayUsd;

    @Option(
            names = "--planning-usd",
            paramLabel = "USD",
            description = "What agents may spend on one experiment before approval.")
    @Nullable
    String planningUsd;

    @Option(names = "--follow-ups", negatable = true, description = "Start planning small follow-ups without asking.")
    @Nullable
    Boolean followUps;

    @Override
    void run() throws IOException, InterruptedException {
        ProjectView project = ProjectCommands.find(api(), slug);
        Policy old = project.policy();
        var policy = new Policy(
                changed("--plan-gpu-hours", planGpuHours, old.planGpuHours()),
                changed("--plan-usd", planUsd, old.planUsd()),
                changed("--day-gpu-hours", dayGpuHours, old.dayGpuHours()),
                changed("--day-usd", dayUsd, old.dayUsd()),
                changed("--planning-usd", planningUsd, old.planningUsd()),
                requireNonNullElse(followUps, old.startsFollowUps()));
        OneProject reply = policy.equals(old)
                ? new OneProject(true, project)
                : api().call("PATCH", "/api/projects/" + project.id() + "/policy", policy, OneProject.class);
        output().result(reply, describe(policy));
    }

    private static @Nullable BigDecimal changed(String option, @Nullable String typed, @Nullable BigDecimal old) {
        if (typed == null) {
            return old;
        }
        return typed.equals("none") ? null : Amounts.parse(option, typed);
    }

    private static List<String> describe(Policy policy) {
        BigDecimal cap = policy.planningUsd();
        return Output.table(List.of(
                List.of("Plans", policy.approvesPlans() ? "approved up to " + policy.rule() : "wait for you"),
                List.of("Planning", cap == null ? "no cap" : "up to " + Amounts.dollars(cap) + " an experiment"),
                List.of("Follow-ups", policy.startsFollowUps() ? "small ones are planned unasked" : "wait for you")));
    }
}
