package dev.sagan.workflow;

import dev.sagan.experiments.ApprovalRequest;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.Status;
import dev.sagan.plans.Heading;
import dev.sagan.plans.Plan;
import dev.sagan.plans.PlanAuthor;
import dev.sagan.plans.PlanCheck;
import dev.sagan.plans.Plans;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.projects.GitRepository;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Actor;
import java.nio.file.Path;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The ways to a plan: the owner writes one, or sends the planner. Either makes Sagan drive the experiment. */
@Service
public class Proposals {
    private final Transactions transactions;
    private final Mover mover;
    private final Experiments experiments;
    private final Projects projects;
    private final Sealer sealer;
    private final ApprovalDesk desk;
    private final AgentCalls agents;
    private final PlannerInstructions instructions;

    Proposals(
            Transactions transactions,
            Mover mover,
            Experiments experiments,
            Projects projects,
            Sealer sealer,
            ApprovalDesk desk,
            AgentCalls agents,
            PlannerInstructions instructions) {
        this.transactions = transactions;
        this.mover = mover;
        this.experiments = experiments;
        this.projects = projects;
        this.sealer = sealer;
        this.desk = desk;
        this.agents = agents;
        this.instructions = instructions;
    }

    /** The light path: a new experiment that waits for approval to run the repository's {@code HEAD}. */
    public Experiment propose(String planText, Path repository, Actor actor) {
        return propose(planText, repository, null, actor);
    }

    /** The same, as a test of a belief. */
    public Experiment propose(String planText, Path repository, @Nullable UUID beliefId, Actor actor) {
        GitRepository found;
        try {
            found = GitRepository.at(repository);
        } catch (Refusal noRepository) {
            PlanCheck check = Plans.check(planText, PlanAuthor.OWNER);
            throw check.ok() ? noRepository : new PlanRefusal(check.errors());
        }
        return propose(planText, projects.forRepository(found), beliefId, actor);
    }

    public Experiment propose(String planText, Project project, @Nullable UUID beliefId, Actor actor) {
        Sealer.Sealable proposal = sealer.prepare(project, planText, PlanAuthor.OWNER, Route.LIGHT);
        Plan plan = proposal.plan();
        Details details = Details.of(
                        plan.title().isBlank() ? project.title() : plan.title(),
                        null,
                        plan.section(Heading.HYPOTHESIS).orElse(null),
                        project.id())
                .testing(beliefId);
        return transactions.call(
                () -> desk.propose(experiments.create(details, Status.PROPOSED, actor), proposal, actor, null));
    }

    /** Proposes the owner's plan, new or unchanged, on the repository as it is now. It needs a new approval. */
    public Experiment revise(UUID id, String planText, Route route, Actor actor) {
        return revise(id, planText, route, actor, experiment -> {});
    }

    /** Sealing takes a while, so {@code guard} may refuse both before it and afterwards, under the lock. */
    public Experiment revise(UUID id, String planText, Route route, Actor actor, Consumer<Experiment> guard) {
        Experiment seen = experiments.get(id);
        guard.accept(seen);
        OwnerMove.REVISE.require(seen, "be revised");
        Project project = route == Route.AGENT ? agents.requireReady(seen) : agents.projectOf(seen);
        Sealer.Sealable proposal = sealer.prepare(seen, project, planText, PlanAuthor.OWNER, route);
        return mover.locked(id, locked -> {
            guard.accept(locked);
            OwnerMove.REVISE.require(locked, "be revised");

            return desk.propose(locked, proposal, actor, null);
        });
    }

    /**
     * Starts an idea, hands the planner the owner's answers, or asks it for changes.
     *
     * @return the planner's run
     */
    public UUID dispatchPlanner(UUID id, @Nullable String request, Actor actor) {
        Experiment seen = experiments.get(id);
        OwnerMove.DISPATCH_PLANNER.require(seen, "go to the planner");
        agents.requireReady(seen);
        String changes = Texts.blankToNull(request);
        return mover.locked(id, locked -> {
            OwnerMove.DISPATCH_PLANNER.require(locked, "go to the planner");
            desk.withdraw(locked, ApprovalRequest.State.REJECTED, actor, changes);
            instructions.record(locked, changes, actor);
            boolean asking = Set.of(Status.PROPOSED, Status.CLARIFYING, Status.AWAITING_CLARIFICATIONS)
                    .contains(locked.status());
            Experiment driven = mover.drive(locked, Route.AGENT);
            Move move = Move.to(asking ? Status.CLARIFYING : Status.PLANNING, "The owner sent the planner.")
                    .by(actor)
                    .telling(PlannerInstructions.feedback(locked, changes));
            return agents.plan(mover.move(driven, move)).id();
        });
    }
}
