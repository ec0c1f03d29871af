package dev.sagan.experiments;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.ExperimentsRecord;
import dev.sagan.projects.ReviewDepth;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Experiments to rows, and back. */
final class ExperimentRows {
    private ExperimentRows() {}

    static ExperimentsRecord write(Details details) {
        return new ExperimentsRecord()
                .setTitle(Texts.storable(details.title()))
                .setBody(storable(details.body()))
                .setHypothesis(storable(details.hypothesis()))
                .setConfigYaml(storable(details.configYaml()))
                .setProjectId(details.projectId())
                .setBeliefId(details.beliefId())
                .setParentExperimentId(details.parentExperimentId())
                .setKind(details.kind().code())
                .setComputeSize(code(details.computeSize()))
                .setPriority(details.priority().code())
                .setAssigneeKind(details.assigneeKind().code())
                .setTags(details.tags().stream().map(Texts::storable).toArray(String[]::new))
                .setRunpodAccount(details.runpodAccount().code())
                .setAutoApprovePlan(details.autoApprovePlan())
                .setReviewDepth(code(details.reviewDepth()));
    }

    static ExperimentsRecord write(Progress progress) {
        return new ExperimentsRecord()
                .setStatus(progress.status().code())
                .setStatusChangedAt(progress.since())
                .setRoute(code(progress.route()))
                .setAttempt(progress.attempt())
                .setResumeStatus(code(progress.resumeStatus()))
                .setBlocker(Json.toNullableColumn(progress.blocker()))
                .setSetbacks(progress.setbacks())
                .setFeedback(storable(progress.feedback()));
    }

    static Experiment read(ExperimentsRecord row) {
        var details = new Details(
                row.getTitle(),
                row.getBody(),
                row.getHypothesis(),
                row.getConfigYaml(),
                row.getProjectId(),
                row.getBeliefId(),
                row.getParentExperimentId(),
                Coded.parse(Details.Kind.class, row.getKind()),
                constant(Details.ComputeSize.class, row.getComputeSize()),
                Coded.parse(Details.Priority.class, row.getPriority()),
                Coded.parse(Details.AssigneeKind.class, row.getAssigneeKind()),
                List.of(row.getTags()),
                Coded.parse(Details.RunpodAccount.class, row.getRunpodAccount()),
                row.getAutoApprovePlan(),
                constant(ReviewDepth.class, row.getReviewDepth()));
        var progress = new Progress(
                Coded.parse(Status.class, row.getStatus()),
                row.getStatusChangedAt(),
                constant(Route.class, row.getRoute()),
                row.getAttempt(),
                constant(Status.class, row.getResumeStatus()),
                Json.fromNullableColumn(row.getBlocker(), Blocker.class),
                row.getSetbacks(),
                row.getFeedback());
        return new Experiment(
                row.getId(),
                row.getNumber(),
                details,
                progress,
                row.getHasCleanResult(),
                Json.fromNullableColumn(row.getPlanJson(), ObjectNode.class),
                Json.fromNullableColumn(row.getPodSpec(), JsonNode.class),
                row.getCreatedAt(),
                row.getUpdatedAt());
    }

    private static @Nullable String storable(@Nullable String text) {
        return text == null ? null : Texts.storable(text);
    }

    private static @Nullable String code(@Nullable Coded constant) {
        return constant == null ? null : constant.code();
    }

    private static <E extends Enum<E> & Coded> @Nullable E constant(Class<E> type, @Nullable String code) {
        return code == null ? null : Coded.parse(type, code);
    }
}
