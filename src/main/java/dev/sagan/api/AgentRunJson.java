package dev.sagan.api;

import static java.util.Objects.requireNonNull;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunEvent;
import dev.sagan.agents.AgentRunKind;
import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.Provider;
import dev.sagan.agents.Role;
import dev.sagan.agents.RunFailure;
import dev.sagan.agents.RunWait;
import dev.sagan.agents.Tokens;
import dev.sagan.experiments.Details;
import dev.sagan.platform.Coded;
import dev.sagan.timeline.EntityKind;
import dev.sagan.todos.RequestedRun;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** What the routes for agent runs take and send. Fields of features that this version lacks are always null or empty. */
public final class AgentRunJson {
    private AgentRunJson() {}

    /** An experiment's plan is on the experiment. {@code report} and {@code todoId} are those of a run that was asked for. */
    public record AgentRunView(
            UUID id,
            AgentRunKind kind,
            Provider provider,
            AgentRunStatus status,
            String request,
            @Nullable String planMd,
            @Nullable ObjectNode planJson,
            boolean approvalRequired,
            @Nullable UUID approvedBy,
            @Nullable Instant approvedAt,
            EntityKind scopeEntityKind,
            UUID scopeEntityId,
            @Nullable UUID chatSessionId,
            @Nullable String branchName,
            @Nullable String vercelDeploymentUrl,
            Details.RunpodAccount runpodAccount,
            @Nullable String runpodPodId,
            @Nullable List<String> runpodPodIds,
            @Nullable String runpodStatus,
            @Nullable String transcriptLogPath,
            @Nullable List<String> changedFilesJson,
            @Nullable String lastError,
            @Nullable RunFailure failure,
            @Nullable RunWait waiting,
            int resumes,
            @Nullable String report,
            @Nullable UUID todoId,
            Role role,
            @Nullable String commit,
            @Nullable String headCommit,
            @Nullable BigDecimal costUsd,
            Tokens tokens,
            @Nullable Instant startedAt,
            @Nullable Instant completedAt,
            Instant createdAt,
            Instant updatedAt) {
        static AgentRunView of(AgentRun run, @Nullable RequestedRun asked, List<PodJson.Pod> pods) {
            List<PodJson.Pod> made =
                    pods.stream().filter(pod -> pod.runpodPodId() != null).toList();
            Optional<PodJson.Pod> foremost = made.reversed().stream()
                    .min(Comparator.comparing(
                            pod -> !pod.desiredStatus().equals("RUNNING") || pod.terminatedAt() != null));
            return new AgentRunView(
                    run.id(),
                    run.kind(),
                    run.provider(),
                    run.status(),
                    asked == null ? run.request() : asked.request(),
                    asked == null ? null : asked.plan(),
                    null,
                    run.kind() == AgentRunKind.EXPERIMENT || run.kind() == AgentRunKind.PLAN,
                    run.approvedBy(),
                    run.approvedAt(),
                    run.scope().kind(),
                    run.scope().id(),
                    null,
                    run.branchName(),
                    null,
                    foremost.flatMap(pod -> Coded.find(Details.RunpodAccount.class, pod.account()))
                            .orElse(Details.RunpodAccount.TEAM),
                    foremost.map(PodJson.Pod::runpodPodId).orElse(null),
                    made.isEmpty()
                            ? null
                            : made.stream()
                                    .map(pod -> requireNonNull(pod.runpodPodId()))
                                    .toList(),
                    foremost.map(PodJson.Pod::status).orElse(null),
                    null,
                    null,
                    run.lastError(),
                    run.failure(),
                    run.waiting(),
                    run.resumes(),
                    asked == null ? null : asked.report(),
                    asked == null ? null : asked.todoId(),
                    run.role(),
                    run.isClosedBook() ? null : run.commit(),
                    run.headCommit(),
                    run.costUsd(),
                    run.tokens(),
                    run.startedAt(),
                    run.completedAt(),
                    run.createdAt(),
                    run.updatedAt());
        }
    }

    record AgentRunList(List<AgentRunView> runs) {}

    public record AgentRunDetail(
            AgentRunView run,
            List<AgentRunEvent> events,
            List<PodJson.Pod> pods,
            List<ObjectNode> artifacts,
            boolean canManageRun) {}

    public record NewAgentRun(
            @NotNull AgentRunKind kind,
            @NotBlank @Size(max = 12_000) String request,
            @Nullable String scopeEntityKind,
            @Nullable UUID scopeEntityId,
            @Nullable UUID chatSessionId,
            @Nullable Boolean approvalRequired,
            @Nullable UUID projectId,
            @Nullable String role) {}

    public record StartedRun(UUID runId) {}

    /** The new run's id is null only if what had stopped the work was not an agent's to do again. */
    record RetriedRun(boolean ok, @Nullable UUID runId, UUID sourceRunId, String message) {}

    record PostedEvent(
            @NotBlank @Size(max = 64) String eventType,
            @Size(max = 50_000) @Nullable String body,
            @Nullable ObjectNode metadata) {}

    record PostedEvents(@NotNull @Size(min = 1, max = 200) List<@NotNull @Valid PostedEvent> events) {}

    record Inserted(int inserted) {}
}
