package dev.sagan.web.experiment;

import static java.util.stream.Collectors.joining;

import dev.sagan.evidence.Numbers;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.MachineTerms;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.experiments.SealedPlan.SealedJob;
import dev.sagan.plans.Problem;
import dev.sagan.platform.Amounts;
import dev.sagan.platform.Texts;
import dev.sagan.reviews.ReviewHistory;
import dev.sagan.reviews.Subject;
import dev.sagan.web.page.PlanPrice;
import java.util.List;

/** The approval card. All but the warnings and reviews comes from the seal, so it shows exactly what an approval covers. */
public record Approval(Seal seal, List<Problem> warnings, ReviewHistory reviews) {
    public List<String> cautions() {
        return reviews.cautionsOnPlan(seal.planVersion());
    }

    public boolean wasCritiqued() {
        return reviews.latest(Subject.PLAN).isPresent();
    }

    public SealedPlan plan() {
        return seal.plan();
    }

    public PlanPrice price() {
        return new PlanPrice(plan());
    }

    public MachineTerms machines() {
        return new MachineTerms(plan());
    }

    public String worstCase() {
        return Amounts.dollars(plan().cost().worstCaseUsd());
    }

    public String summary() {
        if (!plan().launchesJobs()) {
            return isSurvey() ? "A survey, ending in a report" : "A change, ending in a branch";
        }
        String backends =
                plan().jobs().stream().map(SealedJob::backend).distinct().collect(joining(", "));
        double gpuHours = plan().cost().gpuHours();
        return Texts.count(plan().jobs().size(), "job") + " on " + backends
                + (gpuHours == 0 ? "" : ", " + Numbers.format(gpuHours) + " GPU-hours");
    }

    public boolean isSurvey() {
        return plan().workKind() == Details.Kind.SURVEY;
    }

    public boolean isAgentsCode() {
        return plan().route() == Route.AGENT;
    }
}
