package dev.sagan.workflow;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.Material;
import dev.sagan.agents.Role;
import dev.sagan.agents.Workspace;
import dev.sagan.discussion.Comment;
import dev.sagan.discussion.Comments;
import dev.sagan.experiments.Experiment;
import dev.sagan.results.BoundWriteUp;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.Figures;
import dev.sagan.results.Rewrite;
import dev.sagan.results.Rewrites;
import dev.sagan.results.RunReport;
import dev.sagan.results.RunReports;
import dev.sagan.reviews.Brief;
import dev.sagan.reviews.Subject;
import dev.sagan.writeups.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** What the writers of a result, their reviewers and the proposer of follow-ups are told. */
@Component
class WriteUpCalls {
    private final AgentCalls agents;
    private final ReviewCalls reviewCalls;
    private final RunReports reports;
    private final CleanResults results;
    private final Rewrites rewrites;
    private final RelatedWork related;
    private final Comments comments;
    private final ResultCautions cautions;

    WriteUpCalls(
            AgentCalls agents,
            ReviewCalls reviewCalls,
            RunReports reports,
            CleanResults results,
            Rewrites rewrites,
            RelatedWork related,
            Comments comments,
            ResultCautions cautions) {
        this.agents = agents;
        this.reviewCalls = reviewCalls;
        this.reports = reports;
        this.results = results;
        this.rewrites = rewrites;
        this.related = related;
        this.comments = comments;
        this.cautions = cautions;
    }

    /** For an experiment whose run has its verdicts. */
    Writing read(Experiment experiment) {
        RunReport report = reports.current(experiment.id()).orElseThrow();
        Optional<CleanResult> result = results.draftedFor(report.run().id());
        return new Writing(
                report,
                reports.ofFollowUps(experiment.id()),
                result.orElse(null),
                result.map(CleanResult::id).flatMap(rewrites::open).orElse(null));
    }

    AgentRun write(Experiment locked, Writing writing) {
        List<Material> material = new ArrayList<>(List.of(
                AgentCalls.idea(locked),
                agents.approvedPlan(writing.report().seal()),
                new Material("Verdicts, and the placeholders for their numbers", writing.catalogue())));
        material.add(cautions.ofRun(writing.report()));
        material.addAll(startingPoint(writing));
        material.add(new Material("How a figure is written", Figures.GRAMMAR));
        String summary = writing.rewrite() == null
                ? "Write up the result of"
                : switch (writing.rewrite().purpose()) {
                    case IMPROVE -> "Address the owner's comments on the result of";
                    case REINTERPRET -> "Interpret again, in the light of its follow-ups, the result of";
                    case CLEAN_RESULT -> "Make one screen for a mentor of the result of";
                };
        return ask(locked, writing, new AgentCalls.Assignment(writing.writer(), summary, material));
    }

    /** For a write-up with no faults. */
    void review(Experiment locked, Writing writing, AgentRun writer, BoundWriteUp bound) {
        List<Material> material = new ArrayList<>(List.of(
                agents.approvedPlan(writing.report().seal()), new Material("The verdicts", writing.catalogue())));
        material.add(cautions.ofRun(writing.report()));
        material.addAll(startingPoint(writing));
        material.add(new Material(
                "The write-up to judge", whole(bound.composed().text().filled().text())));
        if (!bound.warnings().isEmpty()) {
            material.add(new Material("What Sagan's checks warn of", String.join("\n", bound.warnings())));
        }
        bound.replies()
                .forEach(reply -> material.add(new Material(
                        "The writer's reply",
                        reply.comment()
                                + (reply.addressed() ? ", marked as addressed: " : ", left open: ")
                                + reply.text())));
        reviewCalls.convene(
                locked,
                writing.status(),
                writing.isForMentor() ? Subject.CLEAN_RESULT : Subject.INTERPRETATION,
                writer,
                new Brief(
                        writing.isForMentor() ? "the clean result" : "the write-up",
                        writer.projectId(),
                        writing.report().commit(),
                        material));
    }

    void proposeFollowUps(Experiment locked, Writing writing) {
        CleanResult result = results.get(writing.resultId());
        List<Material> material = new ArrayList<>(List.of(
                AgentCalls.idea(locked),
                agents.approvedPlan(writing.report().seal()),
                new Material("The verdicts", writing.catalogue()),
                new Material("The write-up", whole(result.text().filled().text()))));
        material.add(cautions.ofRun(writing.report()));
        unsettled(result).ifPresent(material::add);
        material.addAll(related.of(locked));
        comments.threadsOfExperiment(locked.id()).stream()
                .filter(thread -> thread.isOpen(Comment.Kind.TODO))
                .forEach(thread ->
                        material.add(new Material("A follow-up that is already proposed", thread.transcript())));
        ask(locked, writing, new AgentCalls.Assignment(Role.FOLLOW_UP_PROPOSER, "Propose follow-ups to", material));
    }

    /** Nothing for a first write-up. */
    private List<Material> startingPoint(Writing writing) {
        Rewrite rewrite = writing.rewrite();
        if (rewrite == null) {
            return List.of();
        }
        CleanResult.Version base = results.version(rewrite.resultId(), rewrite.baseVersionId());
        List<Material> material = new ArrayList<>();
        material.add(new Material(
                "The result as it stands" + (base.isByHand() ? ", which the owner has edited by hand" : ""),
                whole(base.text().filled().text())));
        material.add(
                new Material("Its source, with placeholders", whole(base.text().source())));
        unsettled(results.get(rewrite.resultId())).ifPresent(material::add);
        rewrite.asks()
                .forEach(ask -> material.add(new Material(
                        (ask.quickFollowUp() ? "Quick follow-up " : "Open comment ") + ask.label(), ask.transcript())));
        return material;
    }

    private Optional<Material> unsettled(CleanResult result) {
        return Optional.of(String.join("\n", cautions.of(result)))
                .filter(text -> !text.isEmpty())
                .map(text -> new Material("What earlier reviews left unsettled", text));
    }

    private AgentRun ask(Experiment locked, Writing writing, AgentCalls.Assignment task) {
        return agents.request(
                locked,
                task,
                Workspace.toRead(agents.projectOf(locked).id(), writing.report().commit()));
    }

    private static String whole(Wording text) {
        return text.title() + "\n\n" + text.claim() + "\n\n" + text.bodyMd();
    }
}
