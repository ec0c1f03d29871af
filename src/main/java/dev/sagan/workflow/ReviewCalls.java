package dev.sagan.workflow;

import static java.util.Objects.requireNonNull;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.Material;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.PlanVersion;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Texts;
import dev.sagan.projects.ReviewDepth;
import dev.sagan.reviews.Brief;
import dev.sagan.reviews.Outcome;
import dev.sagan.reviews.Panels;
import dev.sagan.reviews.Review;
import dev.sagan.reviews.Reviews;
import dev.sagan.reviews.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** When each kind of review is held, and what its reviewers are shown. */
@Component
class ReviewCalls {
    static final String HOW_TO_ANSWER =
            "Reviewers objected. Make the smallest change that answers each objection, or say in your work why it is mistaken.";

    private static final int LONGEST_DIFF = 150_000;

    private final Mover mover;
    private final AgentCalls agents;
    private final AgentRuns agentRuns;
    private final Reviews reviews;
    private final Panels panels;
    private final RelatedWork related;
    private final Spending spending;

    ReviewCalls(
            Mover mover,
            AgentCalls agents,
            AgentRuns agentRuns,
            Reviews reviews,
            Panels panels,
            RelatedWork related,
            Spending spending) {
        this.mover = mover;
        this.agents = agents;
        this.agentRuns = agentRuns;
        this.reviews = reviews;
        this.panels = panels;
        this.related = related;
        this.spending = spending;
    }

    boolean areWanted(Experiment experiment) {
        return depth(experiment) != ReviewDepth.QUICK;
    }

    /** Proposed follow-ups, and the clean result. A spent budget does not keep a finished draft from the owner. */
    boolean areFinishingTouchesWanted(Experiment experiment) {
        return areWanted(experiment) && spending.spent(experiment).isEmpty();
    }

    boolean isConsistencyWanted(Experiment experiment) {
        return depth(experiment) == ReviewDepth.THOROUGH
                && experiment.details().kind() == Details.Kind.EXPERIMENT
                && !related.of(experiment).isEmpty();
    }

    /** A plan that came back from the consistency check goes to it again, not to the critics that it had passed. */
    Subject firstForPlan(Experiment experiment) {
        boolean recheck = reviews.of(experiment.id())
                .continued(Subject.CONSISTENCY)
                .filter(last -> last.outcome() == Outcome.SENT_BACK)
                .isPresent();
        return recheck ? Subject.CONSISTENCY : Subject.PLAN;
    }

    boolean isOpen(Experiment experiment) {
        return reviews.open(experiment.id()).isPresent();
    }

    boolean leavesCautions(Experiment experiment, int planVersion) {
        return !reviews.of(experiment.id()).cautionsOnPlan(planVersion).isEmpty();
    }

    /** Keeps the open round going, and returns it once its outcome is decided. Asking again gives the same answer. */
    Optional<Review> decided(Experiment seen) {
        return mover.locked(
                seen.id(),
                locked -> locked.progress().attempt() == seen.progress().attempt() && isOpen(locked)
                        ? Optional.of(panels.tend(locked.id(), locked.progress().attempt()))
                                .filter(review -> review.decide().isPresent())
                        : Optional.empty());
    }

    /** Ends the round, and takes the step that follows it, together. */
    void conclude(Experiment seen, Review review, Consumer<Experiment> next) {
        mover.step(seen, locked -> {
            panels.conclude(review);
            next.accept(locked);
        });
    }

    void close(Experiment locked) {
        panels.close(locked.id());
    }

    AgentRun author(Review review) {
        return agentRuns.get(review.authorRunId());
    }

    void ofPlan(Experiment locked, Subject subject, AgentRun planner, PlanVersion plan) {
        List<Material> material = new ArrayList<>(List.of(new Material("The plan", plan.markdown())));
        material.addAll(agents.kindOfWork(locked));
        if (subject == Subject.CONSISTENCY) {
            material.addAll(related.of(locked));
        }
        convene(
                locked,
                Status.PLANNING,
                subject,
                planner,
                new Brief("plan v" + plan.version(), planner.projectId(), planner.commit(), material, plan.version()));
    }

    /** Slow, so not for a transaction. */
    Brief briefOnCode(Experiment experiment, Seal seal, AgentRun implementer, String report) {
        String commit = requireNonNull(implementer.headCommit());
        String diff = agents.projectOf(experiment).repository().diff(seal.plan().baseCommit(), commit, LONGEST_DIFF);
        List<Material> material = new ArrayList<>(agents.approvedWork(seal));
        material.add(new Material("The author's report", report));
        material.add(
                new Material("The diff", diff.isEmpty() ? "Nothing was changed. Judge the code as it stands." : diff));
        return new Brief("commit " + Texts.shortHash(commit), implementer.projectId(), commit, material);
    }

    void ofCode(Experiment locked, AgentRun implementer, Brief brief) {
        convene(locked, Status.CODE_REVIEWING, Subject.CODE, implementer, brief);
    }

    static String feedback(Review review) {
        return HOW_TO_ANSWER + "\n" + review.objections();
    }

    // The move comes first, as it ends every agent run of the attempt before it.
    void convene(Experiment locked, Status status, Subject subject, AgentRun author, Brief brief) {
        String on = subject.title().endsWith(brief.about()) ? "" : ", on " + brief.about();
        Experiment moved = mover.move(locked, Move.to(status, subject.title() + " begins" + on + "."));
        panels.convene(subject, depth(moved), author, brief, moved.progress().attempt());
    }

    private ReviewDepth depth(Experiment experiment) {
        ReviewDepth own = experiment.details().reviewDepth();
        return own != null ? own : agents.projectOf(experiment).settings().reviewDepth();
    }
}
