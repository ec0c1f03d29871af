package dev.sagan.workflow;

import dev.sagan.agents.Material;
import dev.sagan.agents.Workspace;
import dev.sagan.discussion.Comment;
import dev.sagan.discussion.Comments;
import dev.sagan.discussion.Revisions;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.FollowUps;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.plans.Heading;
import dev.sagan.plans.PlanAuthor;
import dev.sagan.plans.Plans;
import dev.sagan.platform.Texts;
import dev.sagan.projects.Project;
import dev.sagan.results.CleanResults;
import dev.sagan.results.ResultText;
import dev.sagan.reviews.Reviews;
import dev.sagan.timeline.Entity;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** What a plan should build on: its parent, the project's most similar experiments with a result, and what was said of it. */
@Component
class RelatedWork {
    private static final int MOST_EXPERIMENTS = 5;
    private static final int LONGEST_SETUP = 3000;

    private final Experiments experiments;
    private final PlanVersions plans;
    private final CleanResults results;
    private final FollowUps followUps;
    private final Comments comments;
    private final Reviews reviews;
    private final Revisions revisions;
    private final WhatIsKnown known;

    RelatedWork(
            Experiments experiments,
            PlanVersions plans,
            CleanResults results,
            FollowUps followUps,
            Comments comments,
            Reviews reviews,
            Revisions revisions,
            WhatIsKnown known) {
        this.known = known;
        this.revisions = revisions;
        this.experiments = experiments;
        this.plans = plans;
        this.results = results;
        this.followUps = followUps;
        this.comments = comments;
        this.reviews = reviews;
    }

    List<Material> of(Experiment experiment) {
        UUID parent = experiment.details().parentExperimentId();
        Stream<Material> start = followUps.asChild(experiment.id()).stream()
                .map(
                        followUp -> new Material(
                                "Where this follow-up starts",
                                "The repository is at commit " + Texts.shortHash(followUp.baseCommit())
                                        + ", which its parent ran. Reuse it, and change only what the question needs. "
                                        + "Its verdicts rest on its own jobs, so an arm that it compares with must run again."));
        return Stream.concat(
                        start,
                        related(experiment)
                                .map(other -> other.id().equals(parent)
                                        ? new Material(
                                                "The parent experiment, #" + other.number(),
                                                describe(other, ResultText::bodyMd))
                                        : new Material(
                                                "Related experiment #" + other.number(),
                                                describe(other, ResultText::claim))))
                .toList();
    }

    /** A line each, so it can reach further than {@link #of}. */
    List<Material> known(Experiment experiment) {
        return known.about(experiment);
    }

    /** Its parent, then those most like it, then the latest. */
    private Stream<Experiment> related(Experiment experiment) {
        List<Experiment> near = experiments.relatedTo(experiment, MOST_EXPERIMENTS);
        Stream<Experiment> alike = known.siblingsWithAResult(experiment).map(experiments::get);
        Set<UUID> seen = new HashSet<>(Set.of(experiment.id()));
        return Stream.of(
                        near.stream()
                                .filter(other ->
                                        other.id().equals(experiment.details().parentExperimentId())),
                        alike,
                        near.stream())
                .flatMap(Function.identity())
                .filter(other -> seen.add(other.id()))
                .limit(MOST_EXPERIMENTS);
    }

    /** A guest's words reach the planner only as the owner sent them, by Revise. */
    List<Material> openComments(Experiment experiment) {
        Map<UUID, String> transcripts = new LinkedHashMap<>();
        comments.threadsOfExperiment(experiment.id()).stream()
                .filter(thread -> thread.isOpen(Comment.Kind.DISCUSSION))
                .flatMap(thread -> thread.withoutGuests().stream())
                .forEach(thread -> transcripts.put(thread.id(), thread.transcript()));
        revisions
                .open(Entity.experiment(experiment.id()))
                .ifPresent(
                        revision -> revision.asks().forEach(ask -> transcripts.put(ask.commentId(), ask.transcript())));
        return transcripts.values().stream()
                .map(transcript -> new Material("An open comment", transcript))
                .toList();
    }

    List<Material> objections(Experiment experiment) {
        List<String> objections = reviews.of(experiment.id()).objectionsToPlan();
        return objections.isEmpty()
                ? List.of()
                : List.of(new Material("The critics' objections", String.join("\n", objections)));
    }

    /** The head of the base branch or, for a follow-up, the commit that its parent ran. */
    Workspace startingPoint(Experiment experiment, Project project) {
        Workspace base = Workspace.atBase(project, null);
        return followUps
                .asChild(experiment.id())
                .map(followUp -> base.at(followUp.baseCommit()))
                .orElse(base);
    }

    private String describe(Experiment other, Function<ResultText, String> part) {
        String found = results.ofExperiment(other.id()).stream()
                .findFirst()
                .map(result -> "Result (" + result.status().code()
                        + (result.retraction() == null
                                ? ""
                                : ", because: " + result.retraction().reason()) + "): "
                        + result.text().title() + "\n" + part.apply(result.text()))
                .orElse("It has no result.");
        String setup = plans.latest(other.id())
                .map(version ->
                        Plans.check(version.markdown(), PlanAuthor.OWNER).plan())
                .flatMap(plan -> plan.section(Heading.EXPERIMENTAL_SETUP))
                .map(text -> "\n\nIts setup:\n" + Texts.cut(text, LONGEST_SETUP))
                .orElse("");
        return other.title() + "\n\n" + found + setup;
    }
}
