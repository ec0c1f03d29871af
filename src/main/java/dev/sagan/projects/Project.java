package dev.sagan.projects;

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

    public static String hrefOf(UUID id) {
        return "/e/project/" + id;
    }

    /** Its home page. */
    public String href() {
        return hrefOf(id);
    }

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

    /** What agents start from, and take their roles from: the head of the base branch, or of whatever is checked out. */
    public String baseCommit() {
        GitRepository repository = repository();
        if (settings.baseBranch() != null) {
            return repository.commit(settings.baseBranch());
        }
        // Trying an agent's work out must not make it the instructions of every other agent.
        String checkedOut = new Branches(repository).checkedOut().orElse("");
        if (checkedOut.startsWith(Branches.AGENTS_PREFIX)) {
            throw Refusal.conflict(
                    "branch_checked_out",
                    checkedOut + " is checked out in " + repository.folder()
                            + ", so agents would take their code and roles from an agent's own branch."
                            + " Check out another, or name a base branch in the project's settings; then retry.");
        }
        return repository.commit("HEAD");
    }

    public List<Path> readOnlyFolders() {
        return settings.readOnlyFolders().stream().map(Path::of).toList();
    }
}
