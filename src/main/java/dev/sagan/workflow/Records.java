package dev.sagan.workflow;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.experiments.ApprovalRequests;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.PlanVersion;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.Runs;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Actor;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** What the owner's own scripts and agents write on an experiment, beyond its details and status. */
@Service
public class Records {
    private final Transactions transactions;
    private final Mover mover;
    private final Experiments experiments;
    private final ApprovalRequests requests;
    private final PlanVersions plans;
    private final Runs runs;
    private final Proposals proposals;

    Records(
            Transactions transactions,
            Mover mover,
            Experiments experiments,
            ApprovalRequests requests,
            PlanVersions plans,
            Runs runs,
            Proposals proposals) {
        this.transactions = transactions;
        this.mover = mover;
        this.experiments = experiments;
        this.requests = requests;
        this.plans = plans;
        this.runs = runs;
        this.proposals = proposals;
    }

    /** Files an idea or a record, in any status. Nothing starts. */
    public Experiment file(Details details, Status status, Actor actor) {
        return transactions.call(() -> {
            Experiment experiment = experiments.create(details, status, actor);
            if (status == Status.PLAN_PENDING) {
                requests.open(experiment, null, actor);
            }
            return experiment;
        });
    }

    /** A record takes any text. On a driven experiment a changed plan is checked, and needs a new approval. */
    public Experiment setPlan(UUID id, String planText, Actor actor) {
        Experiment seen = experiments.get(id);
        Route route = seen.progress().route();
        if (route != null) {
            boolean unchanged = plans.latest(id)
                    .filter(latest -> latest.markdown().equals(planText))
                    .isPresent();
            return unchanged ? seen : proposals.revise(id, planText, route, actor);
        }
        return mover.locked(id, locked -> {
            if (locked.isDriven()) {
                throw new IllegalMove(locked, "take an unchecked plan");
            }
            plans.add(id, planText, actor);
            return experiments.edit(id, details -> details);
        });
    }

    /** {@link Proposals#revise}, with the latest plan and the present route standing in for what is left out. */
    public Experiment revise(UUID id, @Nullable String planText, @Nullable Route route, Actor actor) {
        Experiment experiment = experiments.get(id);
        String text = Optional.ofNullable(planText)
                .or(() -> plans.latest(id).map(PlanVersion::markdown))
                .orElseThrow(() -> Refusal.conflict(
                        "plan_md_missing", "#" + experiment.number() + " has no plan yet. Give it one."));
        Route present = requireNonNullElse(experiment.progress().route(), Route.LIGHT);
        return proposals.revise(id, text, requireNonNullElse(route, present), actor);
    }

    /** On a record, {@code true} also makes sure that there is a run to promote. */
    public Experiment setHasCleanResult(UUID id, boolean hasCleanResult) {
        return mover.locked(id, locked -> {
            if (locked.hasCleanResult() != hasCleanResult && locked.isDriven()) {
                throw new IllegalMove(locked, "have hasCleanResult set by hand while Sagan drives it");
            }
            if (hasCleanResult && !locked.isDriven()) {
                runs.ensurePending(id);
            }
            return experiments.setHasCleanResult(id, hasCleanResult);
        });
    }
}
