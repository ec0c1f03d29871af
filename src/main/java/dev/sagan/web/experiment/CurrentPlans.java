package dev.sagan.web.experiment;

import dev.sagan.experiments.PlanVersion;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.Seals;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The plan that an experiment's page shows. */
@Component
class CurrentPlans {
    private final PlanVersions plans;
    private final Seals seals;

    CurrentPlans(PlanVersions plans, Seals seals) {
        this.plans = plans;
        this.seals = seals;
    }

    record Current(@Nullable Seal seal, @Nullable PlanView view, boolean launchesJobs) {}

    Current of(UUID experimentId) {
        Seal seal = seals.latest(experimentId).orElse(null);
        // By the seal's own version, so that the text and the seal agree even if the plan is being revised right now.
        Optional<PlanVersion> version =
                seal == null ? plans.latest(experimentId) : Optional.of(plans.get(experimentId, seal.planVersion()));
        boolean launchesJobs = seal == null || seal.plan().launchesJobs();
        return new Current(
                seal,
                version.map(launchesJobs ? PlanView::of : PlanView::ofWork).orElse(null),
                launchesJobs);
    }
}
