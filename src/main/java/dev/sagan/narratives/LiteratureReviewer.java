package dev.sagan.narratives;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.AgentRequest;
import dev.sagan.agents.Material;
import dev.sagan.agents.Role;
import dev.sagan.knowledge.BeliefStatus;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.tasks.Next;
import dev.sagan.platform.tasks.TaskHandler;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.schedules.CappedAgents;
import dev.sagan.schedules.CappedAgents.Reply;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Gathers the papers, has an agent write them up, and stores the draft. Where no agent does, the draft lists the papers. */
@Component
class LiteratureReviewer implements TaskHandler<WriteLiteratureReview> {
    private static final int MOST_BELIEFS = 30;

    private final Transactions transactions;
    private final LiteratureReviews reviews;
    private final ReadingLists readingLists;
    private final Projects projects;
    private final Beliefs beliefs;
    private final Narratives narratives;
    private final CappedAgents agents;

    LiteratureReviewer(
            Transactions transactions,
            LiteratureReviews reviews,
            ReadingLists readingLists,
            Projects projects,
            Beliefs beliefs,
            Narratives narratives,
            CappedAgents agents) {
        this.transactions = transactions;
        this.reviews = reviews;
        this.readingLists = readingLists;
        this.projects = projects;
        this.beliefs = beliefs;
        this.narratives = narratives;
        this.agents = agents;
    }

    @Override
    public Class<WriteLiteratureReview> type() {
        return WriteLiteratureReview.class;
    }

    @Override
    public Next run(WriteLiteratureReview task) {
        UUID id = task.reviewId();
        Project project = projects.get(reviews.get(id).projectId());
        ReadingList reading = reviews.readingOf(id).orElseGet(() -> reviews.keepReading(id, readingLists.of(project)));
        return transactions.call(() -> reviews.lockOpen(id)
                .map(review -> advance(review, project, reading))
                .orElse(Next.DONE));
    }

    @Override
    public void giveUp(WriteLiteratureReview task, Throwable cause) {
        transactions.run(() -> reviews.lockOpen(task.reviewId()).ifPresent(review -> {
            agents.cancel(key(review));
            reviews.end(review, null, "It failed. The server's log has the cause.");
        }));
    }

    private Next advance(LiteratureReview review, Project project, ReadingList reading) {
        String papers = reading.count();
        switch (agents.ask(request(review, project, reading))) {
            case Reply.Pending<String>() -> {
                return new Next.AgainAfter(CappedAgents.PAUSE);
            }
            case Reply.None<String>(String why) ->
                store(review, project, reading.asReview(), entityOf(project), "A list of " + papers + ". " + why);
            case Reply.Written<String>(String text, UUID runId) ->
                store(
                        review,
                        project,
                        text + reading.caveats(),
                        new Entity(EntityKind.AGENT_RUN, runId),
                        "Drafted by an agent, which was given " + papers + ".");
        }
        return Next.DONE;
    }

    private AgentRequest request(LiteratureReview review, Project project, ReadingList reading) {
        String held = beliefs.list(new Beliefs.Filter(BeliefStatus.HELD, project.id()), MOST_BELIEFS, 0).stream()
                .map(belief -> "- " + belief.title() + " (" + belief.content().standing() + ")")
                .collect(Collectors.joining("\n"));
        List<Material> material = Stream.concat(
                        Stream.of(
                                new Material(
                                        "The project",
                                        project.title() + "\n\n" + requireNonNullElse(project.summaryMd(), "")),
                                new Material("Its beliefs", held)),
                        reading.papers().stream().map(ReadingList.Paper::material))
                .toList();
        return AgentRequest.closedBook(
                key(review),
                Role.LITERATURE_REVIEWER,
                entityOf(project),
                "Draft this project's literature review.",
                material,
                null);
    }

    private void store(LiteratureReview review, Project project, String body, Entity origin, String note) {
        var text = new Narrative.Text("Literature review: " + project.title(), Texts.cut(body, Narrative.LONGEST_BODY));
        Narrative draft = narratives.draft(
                project.id(), text, origin, origin.kind() == EntityKind.AGENT_RUN ? Actor.AGENT : Actor.SYSTEM);
        reviews.end(review, draft, note);
    }

    private static Entity entityOf(Project project) {
        return new Entity(EntityKind.PROJECT, project.id());
    }

    private static String key(LiteratureReview review) {
        return "literature-review:" + review.id();
    }
}
