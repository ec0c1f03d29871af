package dev.sagan.web.knowledge;

import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.BeliefEvidence;
import dev.sagan.knowledge.BeliefStatus;
import dev.sagan.platform.Coded;
import dev.sagan.projects.Project;
import dev.sagan.web.page.Paged;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code project} is the one that the list is narrowed to. */
public record BeliefsPage(Shelf shelf, @Nullable Project project, Paged<Row> rows, int proposedLinks) {

    public enum Shelf implements Coded {
        OPEN,
        FALSIFIED,
        PUT_AWAY;

        Set<BeliefStatus> statuses() {
            return switch (this) {
                case OPEN ->
                    Set.of(BeliefStatus.DRAFT, BeliefStatus.ACTIVE, BeliefStatus.SUPPORTED, BeliefStatus.WEAKENED);
                case FALSIFIED -> Set.of(BeliefStatus.FALSIFIED);
                case PUT_AWAY -> Set.of(BeliefStatus.RETRACTED, BeliefStatus.ARCHIVED);
            };
        }

        public String href(@Nullable Project project) {
            return "/beliefs?show=" + code() + (project == null ? "" : "&project=" + project.id());
        }
    }

    /** {@code flagged} if it rests on a retracted result. */
    public record Row(
            Belief belief,
            @Nullable Project project,
            BeliefEvidence.Tally evidence,
            boolean updateWaits,
            boolean flagged) {}

    public String newHref() {
        return "/beliefs/new" + (project == null ? "" : "?project=" + project.id());
    }
}
