package dev.sagan.web.experiment;

import dev.sagan.experiments.Clarifications;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.PlanVersion;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.Seals;
import dev.sagan.inbox.Activities;
import dev.sagan.projects.Projects;
import dev.sagan.workflow.OwnerMove;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Gathers what the experiment page shows. */
@Component
class ExperimentPages {
    private final Experiments experiments;
    private final Projects projects;
    private final Activities activities;
    private final Clarifications clarifications;
    private final PlanVersions plans;
    private final Seals seals;
    private final WorkReader work;
    private final HistoryReader history;

    ExperimentPages(
            Experiments experiments,
            Projects projects,
            Activities activities,
            Clarifications clarifications,
            PlanVersions plans,
            Seals seals,
            WorkReader work,
            HistoryReader history) {
        this.experiments = experiments;
        this.projects = projects;
        this.activities = activities;
        this.clarifications = clarifications;
        this.plans = plans;
        this.seals = seals;
        this.work = work;
        this.history = history;
    }

    ExperimentPage read(UUID id, Focus focus) {
        Experiment experiment = experiments.get(id);
        Seal seal = seals.latest(id).orElse(null);
        // By the seal's own version, so that the text and the seal agree even if the plan is being revised right now.
        Optional<PlanVersion> version =
                seal == null ? plans.latest(id) : Optional.of(plans.get(id, seal.planVersion()));
        PlanView plan = version.map(PlanView::of).orElse(null);
        boolean deciding = OwnerMove.APPROVE.isOpenTo(experiment);
        UUID projectId = experiment.details().projectId();
        Work done = work.read(experiment, seal, focus);
        return new ExperimentPage(
                experiment,
                focus,
                projectId == null ? null : projects.get(projectId),
                activities.of(experiment).orElse(null),
                clarifications.of(experiment),
                plan,
                deciding && seal != null && plan != null ? new Approval(seal, plan.warnings(), done.reviews()) : null,
                done,
                history.timeline(id, focus),
                history.discussion(experiment));
    }
}
