package dev.sagan.deliveries;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.DeliveriesRecord;
import dev.sagan.projects.Branches;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.NewEvent;
import dev.sagan.timeline.Timeline;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The offer to merge accepted work. Only the owner takes it: the caller has checked the approve scope. */
@Service
public class Merges {
    private final Deliveries deliveries;
    private final Projects projects;
    private final Timeline timeline;

    Merges(Deliveries deliveries, Projects projects, Timeline timeline) {
        this.deliveries = deliveries;
        this.projects = projects;
        this.timeline = timeline;
    }

    /** Unless there is nothing to merge. */
    public void offer(Delivery delivery) {
        if (delivery.merge() == null
                && delivery.branch() != null
                && !delivery.branch().changedFiles().isEmpty()) {
            deliveries.update(delivery.id(), row -> row.setMergeState(Delivery.Merge.State.OFFERED.code()));
        }
    }

    /**
     * Merges the delivered commit, wherever its branch now points.
     *
     * @param commit the one that the owner read
     * @param into null for the base branch
     */
    public Delivery merge(UUID id, String commit, @Nullable String into, Actor actor) {
        return deliveries.update(id, row -> {
            Delivery delivery = requireOffered(row);
            Delivery.Branch branch = delivery.requireBranch();
            if (!branch.commit().equals(commit)) {
                throw Refusal.conflict(
                        "stale_commit",
                        "The commit on offer is " + branch.commit() + ". Read its diff, then merge that.");
            }
            String target = into == null || into.isBlank() ? row.getMergeInto() : into.strip();
            if (target == null || target.equals(branch.name())) {
                throw Refusal.invalid("Name the branch to merge into, other than " + branch.name() + " itself.");
            }
            // Should the server die after this, merging again finds the commit on the branch, and only records it.
            String merged = new Branches(projects.get(delivery.projectId()).repository())
                    .merge(branch.baseCommit(), commit, target, "Merge branch '" + branch.name() + "'");
            row.setMergeState(Delivery.Merge.State.MERGED.code())
                    .setMergeInto(target)
                    .setMergeCommit(merged);
            note(delivery, actor, "Merged " + Texts.shortHash(commit) + " into " + target, "The owner took the offer.");
        });
    }

    public Delivery decline(UUID id, Actor actor) {
        return deliveries.update(id, row -> {
            note(requireOffered(row), actor, "Left " + row.getBranch() + " unmerged", "The owner declined the offer.");
            row.setMergeState(Delivery.Merge.State.DECLINED.code());
        });
    }

    private static Delivery requireOffered(DeliveriesRecord row) {
        Delivery delivery = Delivery.of(row);
        if (!delivery.offersMerge()) {
            throw Refusal.conflict(
                    "merge_not_offered",
                    delivery.merge() == null
                            ? "No merge is on offer. It is offered once you accept work that changed something."
                            : "This merge is settled: it was "
                                    + delivery.merge().state().code() + ".");
        }
        return delivery;
    }

    private void note(Delivery delivery, Actor actor, String action, String why) {
        Entity scope = delivery.scope();
        timeline.append(scope.kind(), scope.id(), NewEvent.of(EventType.NOTE, actor, action + "."));
        timeline.explain(scope.kind(), scope.id(), actor, action, why);
    }
}
