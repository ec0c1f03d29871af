package dev.sagan.api;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.api.http.Clearable;
import dev.sagan.api.http.InputErrors;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Details.AssigneeKind;
import dev.sagan.experiments.Details.ComputeSize;
import dev.sagan.experiments.Details.Priority;
import dev.sagan.experiments.Details.RunpodAccount;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.Status;
import dev.sagan.experiments.TextLimits;
import dev.sagan.platform.Coded;
import dev.sagan.projects.ReviewDepth;
import dev.sagan.timeline.EventType;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What the routes for experiments take. An optional field that is {@code null} counts as left out. */
public final class ExperimentRequests {
    private static final String SOURCE_KINDS =
            "project|belief|experiment|run|clean_result|todo|lit_item|project_narrative|daily_log_entry|weekly_digest";

    private ExperimentRequests() {}

    public record NewExperiment(
            @NotBlank @Size(max = Details.LONGEST_TITLE) String title,
            @Size(max = TextLimits.HYPOTHESIS) @Nullable String hypothesis,
            @Size(max = TextLimits.BODY) @Nullable String body,
            @Size(max = 20) @Nullable List<@NotNull @Size(max = 80) String> tags,
            @Nullable Status status,
            Details.@Nullable Kind kind,
            @Nullable ComputeSize computeSize,
            @Nullable Priority priority,
            @Nullable RunpodAccount runpodAccount,
            @Nullable UUID projectId,
            @Nullable UUID beliefId,
            @Nullable UUID parentExperimentId,
            @Nullable Boolean autoApprovePlan,
            @Nullable ReviewDepth reviewDepth,
            @Pattern(regexp = SOURCE_KINDS) @Nullable String sourceKind,
            @Nullable UUID sourceId) {
        Details details() {
            return new Details(
                    title,
                    body,
                    hypothesis,
                    null,
                    projectId,
                    beliefId,
                    parentExperimentId,
                    requireNonNullElse(kind, Details.Kind.EXPERIMENT),
                    computeSize,
                    requireNonNullElse(priority, Priority.NORMAL),
                    AssigneeKind.AGENT,
                    requireNonNullElse(tags, List.of()),
                    requireNonNullElse(runpodAccount, RunpodAccount.PERSONAL),
                    Boolean.TRUE.equals(autoApprovePlan),
                    reviewDepth);
        }
    }

    record ExperimentChange(
            @Size(min = 1, max = Details.LONGEST_TITLE) @Nullable
            String title,

            @Size(max = TextLimits.BODY) @Nullable String body,
            @Size(max = TextLimits.HYPOTHESIS) @Nullable String hypothesis,
            @Size(max = 200_000) @Nullable String configYaml,
            @Nullable Status status,
            @Size(max = TextLimits.MOVE_NOTE) @Nullable String note,
            Details.@Nullable Kind kind,

            @Schema(implementation = ComputeSize.class) @Nullable
            Clearable<ComputeSize> computeSize,

            @Nullable Priority priority,
            @Nullable AssigneeKind assigneeKind,
            @Size(max = 50) @Nullable List<@NotNull @Size(max = 80) String> tags,
            @Nullable Boolean hasCleanResult,
            @Nullable RunpodAccount runpodAccount,
            @Nullable UUID projectId,
            @Schema(implementation = UUID.class) @Nullable Clearable<UUID> beliefId,
            @Nullable Boolean autoApprovePlan,

            @Schema(implementation = ReviewDepth.class) @Nullable
            Clearable<ReviewDepth> reviewDepth,

            @Size(max = 500_000) @Nullable String planMd,
            @Nullable ObjectNode planJson,
            @Nullable JsonNode podSpec) {
        Details applyTo(Details old) {
            return new Details(
                    requireNonNullElse(title, old.title()),
                    body != null ? body : old.body(),
                    hypothesis != null ? hypothesis : old.hypothesis(),
                    configYaml != null ? configYaml : old.configYaml(),
                    projectId != null ? projectId : old.projectId(),
                    Clearable.apply(beliefId, old.beliefId()),
                    old.parentExperimentId(),
                    requireNonNullElse(kind, old.kind()),
                    Clearable.apply(computeSize, old.computeSize()),
                    requireNonNullElse(priority, old.priority()),
                    requireNonNullElse(assigneeKind, old.assigneeKind()),
                    requireNonNullElse(tags, old.tags()),
                    requireNonNullElse(runpodAccount, old.runpodAccount()),
                    requireNonNullElse(autoApprovePlan, old.autoApprovePlan()),
                    Clearable.apply(reviewDepth, old.reviewDepth()));
        }

        /** Whether it alters anything that the planner reads. */
        boolean steersThePlanner() {
            return Stream.of(title, body, hypothesis, projectId, beliefId, planMd, planJson, status)
                    .anyMatch(Objects::nonNull);
        }
    }

    record NewWorkflowEvent(
            @Nullable EventType eventType,

            @Size(min = 1, max = TextLimits.MARKER_NAME) @Nullable
            String markerType,

            @Size(max = 50) @Nullable String fromStatus,
            @Size(max = 50) @Nullable String toStatus,
            @Nullable String note,
            @Nullable ObjectNode metadata,
            @Size(max = 40) @Nullable String actorKind) {}

    /** It names the repository, by its folder on the server, or a project that has one. */
    public record Proposal(
            @NotNull @Size(max = TextLimits.PLAN) String planMd,
            @Nullable String repository,
            @Nullable UUID projectId,
            @Nullable UUID beliefId) {}

    /** With no text, the latest plan is proposed again. The route stays as it was, or is {@code light}. */
    public record Revision(
            @Size(max = TextLimits.PLAN) @Nullable String planMd,
            @Nullable Route route) {}

    public record Approval(
            @Nullable String seal,
            @Nullable String planHash,
            @Size(max = TextLimits.MOVE_NOTE) @Nullable String note,
            @Nullable Boolean deleteDisks) {}

    public record Note(
            @Size(max = TextLimits.MOVE_NOTE) @Nullable String note) {}

    public record PlannerRequest(
            @Size(max = TextLimits.PLANNER_REQUEST) @Nullable
            String request) {}

    public record Answer(
            @NotNull @Min(0) @Max(1000) Integer index,
            @NotNull @Size(max = TextLimits.ANSWER) String answer) {}

    enum Usefulness implements Coded {
        USEFUL,
        NOT_USEFUL
    }

    record Promotion(
            @Schema(implementation = Usefulness.class) @NotNull
            String verdict,

            @Size(max = TextLimits.MOVE_NOTE) @Nullable String note) {

        Usefulness usefulness() {
            return Coded.find(Usefulness.class, Coded.spelled(verdict))
                    .orElseThrow(() -> InputErrors.field("verdict", "must be one of useful, not_useful"));
        }
    }
}
