package dev.sagan.projects;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Refusal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A line of research and, if it has code, how that code is set up and checked. */
public record Project(
        UUID id,
        String slug,
        String title,
        @Nullable String summaryMd,
        ProjectStatus status,
        ProjectSettings settings,
        Policy policy,
        Instant createdAt,
        Instant updatedAt) {

    public GitRepository repository() {
        String folder = settings.repository();
        if (folder == null) {
            throw Refusal.conflict(
                    "repository_required",
                    "Project " + slug + " has no repository. Name one in Settings, or with: sagan project set " + slug
                            + " --repo DIR");
        }
        return GitRepository.at(Path.of(folder));
    }

    /** What agents start from: the head of the base branch, or of whatever is checked out. */
    public String baseCommit() {
        return repository().commit(requireNonNullElse(settings.baseBranch(), "HEAD"));
    }

    public List<Path> readOnlyFolders() {
        return settings.readOnlyFolders().stream().map(Path::of).toList();
    }
}
