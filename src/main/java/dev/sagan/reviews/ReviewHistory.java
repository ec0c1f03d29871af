package dev.sagan.reviews;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An experiment's reviews, oldest first. */
public record ReviewHistory(List<Review> reviews) {
    /** The rounds of the latest review of a subject, from its first. */
    public List<Review> rounds(Subject subject) {
        List<Review> all = reviews.stream()
                .filter(review -> review.subject() == subject && review.outcome() != Outcome.ABANDONED)
                .toList();
        return all.isEmpty() ? all : all.subList(all.size() - all.getLast().round(), all.size());
    }

    public Optional<Review> latest(Subject subject) {
        return rounds(subject).reversed().stream().findFirst();
    }

    /** What the owner must know before approving a version of the plan. Empty if every critic read that version and passed it. */
    public List<String> cautionsOnPlan(int version) {
        String current = "plan v" + version;
        List<String> cautions = new ArrayList<>();
        latest(Subject.PLAN)
                .filter(review -> !review.brief().about().equals(current))
                .ifPresent(review ->
                        cautions.add("The critics read " + review.brief().about() + ", not this version."));
        cautions.addAll(cautions(Subject.PLAN));
        cautions.addAll(cautions(Subject.CONSISTENCY));
        return cautions;
    }

    /** What a result's reader must know of the reviews of its commit, and of the write-up by that run. */
    public List<String> cautionsOnResult(String commit, @Nullable UUID analyzerRunId) {
        return Stream.concat(
                        latest(Subject.CODE)
                                .filter(review -> review.brief().commit().equals(commit))
                                .stream(),
                        latest(Subject.INTERPRETATION)
                                .filter(review -> review.authorRunId().equals(analyzerRunId))
                                .stream())
                .flatMap(review -> cautions(review.subject()).stream())
                .toList();
    }

    /** Who was absent, and what was never answered. An objection lasts until its lens is heard again. */
    private List<String> cautions(Subject subject) {
        List<Review> rounds = rounds(subject).stream()
                .filter(review -> review.outcome() != null)
                .toList();
        if (rounds.isEmpty()) {
            return List.of();
        }
        Stream<String> absences = rounds.getLast().seats().stream()
                .filter(Seat::isAbsent)
                .map(seat -> (seat.reconciler()
                                ? "The reconciler"
                                : seat.run().provider().label()) + " was absent on "
                        + seat.lens().words() + ".");
        Stream<String> objections = subject.lenses().stream()
                .flatMap(lens -> rounds.reversed().stream()
                        .flatMap(round -> round.ruling(lens).stream())
                        .limit(1))
                .flatMap(ruling -> ruling.objections().stream()
                        .map(objection -> "Unanswered, on " + ruling.lens().words() + ": " + objection));
        return Stream.concat(absences, objections).toList();
    }

    int nextRound(Subject subject) {
        return latest(subject)
                .filter(review -> review.outcome() == Outcome.SENT_BACK)
                .map(review -> review.round() + 1)
                .orElse(1);
    }
}
