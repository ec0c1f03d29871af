package dev.sagan.reviews;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An experiment's reviews, oldest first. */
public record ReviewHistory(List<Review> reviews) {
    /** The rounds of the latest review of a subject, from its first. */
    public List<Review> rounds(Subject subject) {
        List<Review> all = of(subject);
        return all.isEmpty() ? all : all.subList(all.size() - all.getLast().round(), all.size());
    }

    public Optional<Review> latest(Subject subject) {
        return of(subject).reversed().stream().findFirst();
    }

    /** The round that the next one follows on from, if the same work is still under way. */
    public Optional<Review> continued(Subject subject) {
        return latest(subject).filter(review -> !review.closed());
    }

    /** What the owner must know before approving a version of the plan. Empty if every critic read that version and passed it. */
    public List<String> cautionsOnPlan(int version) {
        List<String> cautions = new ArrayList<>();
        latest(Subject.PLAN)
                .filter(review -> review.outcome() == Outcome.ABANDONED
                        || !Objects.equals(review.brief().planVersion(), version))
                .ifPresent(review -> cautions.add(
                        review.outcome() == Outcome.ABANDONED
                                ? "The critics did not finish reading "
                                        + review.brief().about() + "."
                                : "The critics read " + review.brief().about() + ", not this version."));
        cautions.addAll(cautions(of(Subject.PLAN)));
        cautions.addAll(cautions(of(Subject.CONSISTENCY)));
        return cautions;
    }

    public List<String> objectionsToPlan() {
        return Stream.concat(objections(of(Subject.PLAN)), objections(of(Subject.CONSISTENCY)))
                .toList();
    }

    /** What a result's reader must know of the reviews of its commit, and of its write-up if an agent wrote that. */
    public List<String> cautionsOnResult(String commit, @Nullable UUID writerRunId) {
        Predicate<Review> onCommit = review -> review.brief().commit().equals(commit);
        List<Review> newestFirst = reviews.reversed().stream()
                .filter(onCommit)
                .dropWhile(review -> !review.authorRunId().equals(writerRunId))
                .toList();
        List<Review> ofInterpretations = newestFirst.stream()
                .filter(review -> review.subject() == Subject.INTERPRETATION)
                .toList();
        // A clean result is made from an interpretation, and the next interpretation replaces it.
        List<Review> ofCleanResult = newestFirst.stream()
                .takeWhile(review -> review.subject() == Subject.CLEAN_RESULT)
                .toList();
        return Stream.of(
                        of(Subject.CODE).stream().filter(onCommit).toList(),
                        ofInterpretations.reversed(),
                        ofCleanResult.reversed())
                .flatMap(rounds -> cautions(rounds).stream())
                .toList();
    }

    int nextRound(Subject subject) {
        return continued(subject)
                .filter(review -> review.outcome() == Outcome.SENT_BACK)
                .map(review -> review.round() + 1)
                .orElse(1);
    }

    private List<Review> of(Subject subject) {
        return reviews.stream().filter(review -> review.subject() == subject).toList();
    }

    /** Who was absent from the last of these rounds, and what was never answered. */
    private static List<String> cautions(List<Review> rounds) {
        Stream<String> absences = rounds.reversed().stream()
                .limit(1)
                .filter(last -> last.outcome() != Outcome.ABANDONED)
                .flatMap(last -> last.seats().stream())
                .filter(Seat::isAbsent)
                .map(seat -> (seat.reconciler()
                                ? "The reconciler"
                                : seat.run().provider().label()) + " was absent on "
                        + seat.concern().words() + ".");
        return Stream.concat(absences, objections(rounds)).toList();
    }

    /** An objection lasts until its lens is heard again. */
    private static Stream<String> objections(List<Review> rounds) {
        return rounds.stream()
                .flatMap(round -> round.concerns().stream())
                .distinct()
                .flatMap(concern -> rounds.reversed().stream()
                        .flatMap(round -> round.ruling(concern).stream())
                        .limit(1))
                .flatMap(ruling -> ruling.objections().stream()
                        .map(objection -> "Unanswered, on " + ruling.concern().words() + ": " + objection));
    }
}
