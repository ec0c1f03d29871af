package dev.sagan.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sagan.access.ShareLink;
import dev.sagan.api.http.Clearable;
import dev.sagan.projects.Policy;
import dev.sagan.projects.Project;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.ProjectStatus;
import dev.sagan.projects.ReviewDepth;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the routes for projects take and send. */
public final class ProjectJson {
    private ProjectJson() {}

    /** {@code public} says that it has a public page, at {@code /p/shareToken}. */
    public record ProjectView(
            UUID id,
            String slug,
            String title,
            @Nullable String summaryMd,
            ProjectStatus status,
            @JsonProperty("public") boolean isPublic,
            @Nullable String shareToken,
            @Nullable List<Double> embedding,
            ProjectSettings settings,
            Policy policy,
            Instant createdAt,
            Instant updatedAt) {
        static ProjectView of(Project project, @Nullable ShareLink link) {
            return new ProjectView(
                    project.id(),
                    project.slug(),
                    project.title(),
                    project.summaryMd(),
                    project.status(),
                    link != null,
                    link == null ? null : link.token(),
                    null,
                    project.settings(),
                    project.policy(),
                    project.createdAt(),
                    project.updatedAt());
        }
    }

    public record ProjectList(List<ProjectView> projects) {}

    /** {@code problem} is null if the server can write to the repository. */
    public record RepositoryCheck(
            String project, String repository, @Nullable String problem) {}

    public record RepositoryChecks(List<RepositoryCheck> checks) {}

    public record OneProject(boolean ok, ProjectView project) {}

    /** A field that is left out stays as it is; an empty one is cleared. */
    public record SettingsChange(
            @Nullable String repository,
            @Nullable String baseBranch,
            @Nullable String setupCommand,
            @Nullable String checkCommand,
            @Nullable List<@NotNull String> readOnlyFolders,
            @Nullable List<@NotNull String> allowedHosts,
            @Nullable ReviewDepth reviewDepth,
            @Nullable String remote) {
        ProjectSettings applyTo(ProjectSettings old) {
            return new ProjectSettings(
                    repository != null ? repository : old.repository(),
                    baseBranch != null ? baseBranch : old.baseBranch(),
                    setupCommand != null ? setupCommand : old.setupCommand(),
                    checkCommand != null ? checkCommand : old.checkCommand(),
                    requireNonNullElse(readOnlyFolders, old.readOnlyFolders()),
                    requireNonNullElse(allowedHosts, old.allowedHosts()),
                    requireNonNullElse(reviewDepth, old.reviewDepth()),
                    remote != null ? remote : old.remote());
        }
    }

    /** A limit that is left out stays as it is; null clears it. */
    public record PolicyChange(
            @Nullable Clearable<BigDecimal> planGpuHours,
            @Nullable Clearable<BigDecimal> planUsd,
            @Nullable Clearable<BigDecimal> dayGpuHours,
            @Nullable Clearable<BigDecimal> dayUsd,
            @Nullable Clearable<BigDecimal> planningUsd,
            @Nullable Boolean startsFollowUps) {
        Policy applyTo(Policy old) {
            return new Policy(
                    Clearable.apply(planGpuHours, old.planGpuHours()),
                    Clearable.apply(planUsd, old.planUsd()),
                    Clearable.apply(dayGpuHours, old.dayGpuHours()),
                    Clearable.apply(dayUsd, old.dayUsd()),
                    Clearable.apply(planningUsd, old.planningUsd()),
                    requireNonNullElse(startsFollowUps, old.startsFollowUps()));
        }
    }

    public record NewProject(
            @NotBlank @Size(max = 200) String title,

            @Pattern(regexp = "[a-z0-9-]{1,120}", message = "must be 1 to 120 of a-z, 0-9 and -") @Nullable
            String slug,

            @Size(max = 20_000) @Nullable String summaryMd,
            @Valid @Nullable SettingsChange settings,
            @Nullable Boolean literatureReview) {}

    public record ProjectChange(
            @Size(min = 1, max = 200) @Nullable String title,
            @Size(max = 50_000) @Nullable String summaryMd,
            @Nullable ProjectStatus status,
            @JsonProperty("public") @Nullable Boolean isPublic,
            @Valid @Nullable SettingsChange settings) {}
}
