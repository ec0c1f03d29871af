package dev.sagan.reviews;

import static dev.sagan.platform.schema.Tables.REVIEWS;
import static dev.sagan.platform.schema.Tables.REVIEW_SEATS;

import dev.sagan.agents.AgentProviders;
import dev.sagan.agents.AgentRequest;
import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.Material;
import dev.sagan.agents.Persona;
import dev.sagan.agents.Provider;
import dev.sagan.agents.Role;
import dev.sagan.platform.Json;
import dev.sagan.platform.schema.tables.records.ReviewSeatsRecord;
import dev.sagan.platform.schema.tables.records.ReviewsRecord;
import dev.sagan.projects.ReviewDepth;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.NewEvent;
import dev.sagan.timeline.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;
import tools.jackson.databind.node.ObjectNode;

/** Seats reviewers, and sees a round to its end. The caller holds the experiment's lock, and decides what follows. */
@Service
public class Panels {
    private final DSLContext db;
    private final Reviews reviews;
    private final AgentRuns agentRuns;
    private final AgentProviders providers;
    private final ProjectReviewers ofProject;
    private final Timeline timeline;

    Panels(
            DSLContext db,
            Reviews reviews,
            AgentRuns agentRuns,
            AgentProviders providers,
            ProjectReviewers ofProject,
            Timeline timeline) {
        this.db = db;
        this.reviews = reviews;
        this.agentRuns = agentRuns;
        this.providers = providers;
        this.ofProject = ofProject;
        this.timeline = timeline;
    }

    /** Opens the next round on what the author's run made. Each seat is a fresh run that can only read. */
    public void convene(Subject subject, ReviewDepth depth, AgentRun author, Brief brief, int attempt) {
        ReviewHistory history = reviews.of(author.scope().id());
        // Or work that had not changed could pass by the luck of a new draw.
        Brief withObjections = history.continued(subject)
                .map(Review::objections)
                .filter(objections -> !objections.isEmpty())
                .map(objections -> brief.with(
                        new Material("Objections to the last version; check that each is answered", objections)))
                .orElse(brief);
        db.executeInsert(new ReviewsRecord()
                .setId(UUID.randomUUID())
                .setExperimentId(author.scope().id())
                .setSubject(subject.code())
                .setRound(history.nextRound(subject))
                .setAuthorRunId(author.id())
                .setBrief(Json.toColumn(withObjections)));
        Review review = reviews.open(author.scope().id()).orElseThrow();
        boolean everyProvider = depth == ReviewDepth.THOROUGH && subject != Subject.CONSISTENCY;
        List<Provider> judges = judgesOf(author);
        for (Lens lens : subject.lenses(author.role())) {
            for (Provider provider : everyProvider ? judges : judges.subList(0, 1)) {
                seat(review, lens, false, provider, attempt);
            }
        }
        for (ProjectReviewers.Added added : ofProject.seatsIn(review, author)) {
            Provider provider = Optional.ofNullable(added.provider())
                    .filter(judges::contains)
                    .orElse(judges.getFirst());
            seat(review, added.concern(), false, provider, attempt);
        }
    }

    /**
     * Seats a reconciler on each split, and asks again whoever gave no answer before a pause or a Retry.
     *
     * @return the open round as it then stands
     */
    public Review tend(UUID experimentId, int attempt) {
        Review review = reviews.open(experimentId).orElseThrow();
        for (Seat seat : review.seats()) {
            if (seat.isAbsent() && seat.attempt() < attempt) {
                Provider earlier = seat.run().provider();
                Provider provider = providers.available().contains(earlier)
                        ? earlier
                        : judgesOf(agentRuns.get(review.authorRunId())).getFirst();
                db.update(REVIEW_SEATS)
                        .set(REVIEW_SEATS.AGENT_RUN_ID, ask(review, seat.concern(), seat.reconciler(), provider))
                        .set(REVIEW_SEATS.ATTEMPT, attempt)
                        .where(REVIEW_SEATS.ID.eq(seat.id()))
                        .execute();
            }
        }
        for (Concern split : review.unreconciledSplits()) {
            seat(
                    review,
                    split,
                    true,
                    judgesOf(agentRuns.get(review.authorRunId())).getFirst(),
                    attempt);
        }
        return reviews.open(experimentId).orElseThrow();
    }

    /** For a round whose outcome is decided. */
    public void conclude(Review review) {
        Outcome outcome = review.decide().orElseThrow();
        db.update(REVIEWS)
                .set(REVIEWS.OUTCOME, outcome.code())
                .where(REVIEWS.ID.eq(review.id()))
                .execute();
        String note = "Round " + review.round() + " on " + review.brief().about() + ": " + review.standing() + ".\n"
                + review.objections();
        ObjectNode metadata = review.subject().marker().metadata().put("round", review.round());
        review.gravest().ifPresent(verdict -> metadata.put("verdict", verdict.code()));
        timeline.append(
                EntityKind.EXPERIMENT,
                review.experimentId(),
                NewEvent.of(EventType.NOTE, Actor.AGENT, note.strip()).with(metadata));
    }

    /** For when the work under review is given up or replaced: an open round is abandoned, and the next is a first round. */
    public void close(UUID experimentId) {
        db.update(REVIEWS)
                .set(REVIEWS.CLOSED, true)
                .where(REVIEWS.EXPERIMENT_ID.eq(experimentId))
                .execute();
        db.update(REVIEWS)
                .set(REVIEWS.OUTCOME, Outcome.ABANDONED.code())
                .where(REVIEWS.EXPERIMENT_ID.eq(experimentId), REVIEWS.OUTCOME.isNull())
                .execute();
    }

    /** The author's own provider last, as a model is kind to its own work. With none enabled, its seats will be absent. */
    private List<Provider> judgesOf(AgentRun author) {
        List<Provider> enabled = providers.available();
        return enabled.isEmpty()
                ? List.of(author.provider())
                : enabled.stream()
                        .sorted(Comparator.comparing(provider -> provider == author.provider()))
                        .toList();
    }

    private void seat(Review review, Concern concern, boolean reconciler, Provider provider, int attempt) {
        db.executeInsert(new ReviewSeatsRecord()
                .setId(UUID.randomUUID())
                .setReviewId(review.id())
                .setLens(concern instanceof Lens lens ? lens.code() : null)
                .setReconciler(reconciler)
                .setAgentRunId(ask(review, concern, reconciler, provider))
                .setAttempt(attempt));
    }

    private UUID ask(Review review, Concern concern, boolean reconciler, Provider provider) {
        Brief brief = review.brief();
        Persona persona = reconciler ? Persona.of(Role.RECONCILER) : concern.persona();
        List<Material> material = new ArrayList<>(brief.material());
        if (reconciler) {
            // Unsigned, so that it cannot side with its own provider.
            review.answers(concern, false)
                    .forEach(report ->
                            material.add(new Material("A reviewer's report", Json.MAPPER.writeValueAsString(report))));
        }
        return agentRuns.request(new AgentRequest(
                UUID.randomUUID().toString(),
                persona,
                Entity.experiment(review.experimentId()),
                (reconciler ? "Settle a split on " : "Judge ") + brief.about() + ", for " + concern.words() + ".",
                material,
                ofProject.workspace(brief, persona),
                provider));
    }
}
