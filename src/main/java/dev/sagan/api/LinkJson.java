package dev.sagan.api;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.inbox.Label;
import dev.sagan.knowledge.FollowUpLineage;
import dev.sagan.knowledge.Insight;
import dev.sagan.knowledge.Link;
import dev.sagan.knowledge.LinkType;
import dev.sagan.knowledge.Tie;
import dev.sagan.timeline.EntityKind;
import jakarta.validation.constraints.NotNull;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the routes for links take and send. */
public final class LinkJson {

    private LinkJson() {}

    /** {@code marker} is such as "#12" or "B3", or empty. */
    public record RecordView(EntityKind kind, UUID id, String marker, String title, String href) {

        static RecordView of(Label label) {
            return new RecordView(
                    label.entity().kind(), label.entity().id(), label.marker(), label.title(), label.href());
        }
    }

    public record NamedRecord(RecordView record) {}

    public record EdgeView(
            UUID id,
            EntityKind fromKind,
            UUID fromId,
            EntityKind toKind,
            UUID toId,
            LinkType type,
            @Nullable String note,
            Instant createdAt) {

        static EdgeView of(Link link) {
            return new EdgeView(
                    link.id(),
                    link.from().kind(),
                    link.from().id(),
                    link.to().kind(),
                    link.to().id(),
                    link.type(),
                    link.note(),
                    link.createdAt());
        }
    }

    public record EdgeLists(List<EdgeView> outgoing, List<EdgeView> incoming) {}

    /** Null if that link was there already. */
    public record OneEdge(@Nullable EdgeView edge) {}

    public record NewEdge(
            @NotNull EntityKind fromKind,
            @NotNull UUID fromId,
            @NotNull EntityKind toKind,
            @NotNull UUID toId,
            @NotNull LinkType type,
            @Nullable String note) {}

    /** {@code words} stand between the record that was asked about and this one. */
    public record TieView(
            Tie.Origin origin,
            boolean outgoing,
            String words,
            RecordView record,
            @Nullable EdgeView edge) {}

    public record TieList(RecordView record, List<TieView> ties) {}

    public record LineageMember(
            UUID id,
            int number,
            String title,
            Status status,
            @Nullable UUID parentExperimentId,
            int generation,
            @Nullable UUID cleanResultId) {

        static LineageMember of(FollowUpLineage.Member member) {
            Experiment experiment = member.experiment();
            return new LineageMember(
                    experiment.id(),
                    experiment.number(),
                    experiment.title(),
                    experiment.status(),
                    experiment.details().parentExperimentId(),
                    member.generation(),
                    member.result() == null ? null : member.result().id());
        }
    }

    public record LineageList(List<LineageMember> lineage) {}

    /** {@code agentRunId} is null if it was found by shared words alone. */
    public record InsightView(
            UUID id,
            RecordView from,
            LinkType type,
            RecordView to,
            String why,
            Insight.Status status,
            @Nullable UUID agentRunId,
            Instant createdAt) {}

    public record InsightList(List<InsightView> insights) {}

    public record OneInsight(InsightView insight) {}

    /** With no type, the link has the one proposed. */
    public record InsightAcceptance(@Nullable LinkType type) {}
}
