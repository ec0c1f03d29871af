package dev.sagan.web.knowledge;

import dev.sagan.experiments.Experiment;
import dev.sagan.inbox.Label;
import dev.sagan.knowledge.Bearing;
import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.BeliefContent;
import dev.sagan.knowledge.BeliefEvidence;
import dev.sagan.knowledge.BeliefPart;
import dev.sagan.knowledge.BeliefUpdate;
import dev.sagan.literature.LitItem;
import dev.sagan.literature.Ranking;
import dev.sagan.results.Citations;
import dev.sagan.web.discussion.Discussion;
import dev.sagan.web.experiment.Diff;
import dev.sagan.web.page.Live;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code updates} wait for the owner, who settles the first before the next is worked out. */
public record BeliefPage(
        Belief belief,
        @Nullable Label project,
        List<BeliefUpdate> updates,
        List<Citations.Flag> flags,
        List<Evidence> evidence,
        List<Experiment> tests,
        List<LitItem> papers,
        List<Change> history,
        Connections connections,
        Discussion discussion) {

    public record Evidence(BeliefEvidence.Piece piece, Label label) {}

    /** {@code before} is null for the first version. */
    public record Change(Belief.Version version, @Nullable BeliefContent before) {

        static List<Change> of(List<Belief.Version> newestFirst) {
            return IntStream.range(0, newestFirst.size())
                    .mapToObj(at -> new Change(
                            newestFirst.get(at),
                            at + 1 < newestFirst.size()
                                    ? newestFirst.get(at + 1).content()
                                    : null))
                    .toList();
        }

        public String title() {
            String standing = version.content().standing();
            if (before == null) {
                return "Written down as " + standing;
            }
            if (!before.standing().equals(standing)) {
                return "Now " + standing;
            }
            return version.resultId() == null ? "Edited" : "Still " + standing;
        }

        /** Null if no words changed. */
        public @Nullable Diff diff() {
            if (before == null) {
                return null;
            }
            String was = before.standing(
                            version.content().status(), version.content().confidence())
                    .markdown();
            return was.equals(version.content().markdown())
                    ? null
                    : Diff.between(was, version.content().markdown());
        }
    }

    public List<Evidence> evidence(Bearing bearing) {
        return evidence.stream().filter(one -> one.piece().bearing() == bearing).toList();
    }

    /** What the owner wrote on that side. */
    public @Nullable String notes(Bearing bearing) {
        return switch (bearing) {
            case FOR -> belief.content().part(BeliefPart.EVIDENCE);
            case AGAINST -> belief.content().part(BeliefPart.COUNTEREVIDENCE);
            case NEITHER -> null;
        };
    }

    /** Those of these parts that are filled in. */
    public List<BeliefPart> written(BeliefPart... parts) {
        return Arrays.stream(parts)
                .filter(belief.content().parts()::containsKey)
                .toList();
    }

    public boolean mayBeUndercutBy(LitItem paper) {
        Ranking ranking = paper.ranking();
        return ranking != null
                && ranking.bearings().stream()
                        .anyMatch(bearing ->
                                bearing.threatens() && bearing.entity().equals(belief.entity()));
    }

    public Live live() {
        return Live.onAnyChange(belief.href());
    }
}
