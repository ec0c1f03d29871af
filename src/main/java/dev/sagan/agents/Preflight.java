package dev.sagan.agents;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.process.Command;
import dev.sagan.projects.GitRepository;
import dev.sagan.projects.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** What can be known to go wrong before any money is spent. Each check throws a {@link Refusal} with the fix. */
@Service
public class Preflight {
    private static final long LEAST_FREE_BYTES = 1L << 30;

    private final SaganHome home;
    private final AgentProviders providers;
    private final ProviderChoice choice;

    Preflight(SaganHome home, AgentProviders providers, ProviderChoice choice) {
        this.home = home;
        this.providers = providers;
        this.choice = choice;
    }

    /** The default program, its key, the sandbox, the disk and, for work that ends in commits, that the repository takes them. */
    public void require(Project project, boolean commits) {
        Optional<String> problem = providers.problem();
        if (problem.isPresent()) {
            throw Refusal.conflict("agent_unavailable", problem.get());
        }
        requirePlace(project.repository(), commits);
    }

    /** For one run, before its setup: a mistake that only the agent's step would meet should show before that long wait. */
    void require(AgentRun run, Project project) {
        GitRepository repository = project.repository();
        ProviderSettings settings = providers.ready(run.provider()).settings();
        requirePlace(repository, run.branchName() != null);
        choice.target(
                run.persona(),
                Outfit.load(run.persona(), repository, project.baseCommit()).role(),
                settings);
    }

    void requireForClosedBook(AgentRun run) {
        providers.ready(run.provider());
        requireRoom(home.root(), LEAST_FREE_BYTES);
    }

    void requireNoLoginIn(List<String> visibleFolders) {
        providers.requireOutside(visibleFolders);
    }

    private void requirePlace(GitRepository repository, boolean commits) {
        if (!repository.isTopLevel()) {
            throw Refusal.conflict(
                    "invalid_repository",
                    "Agents work on a whole repository, and " + repository.folder()
                            + " is a folder inside one. Name its top folder in the project's settings.");
        }
        requireRoom(home.root(), LEAST_FREE_BYTES);
        if (commits) {
            requireWritable(repository);
        }
    }

    static void requireRoom(Path folder, long bytes) {
        long free = folder.toFile().getUsableSpace();
        if (free < bytes) {
            throw Refusal.conflict(
                    "disk_full",
                    "The disk of " + folder + " has " + (free >> 20) + " MiB free, and an agent run needs "
                            + (bytes >> 20) + ". Make room, then retry.");
        }
    }

    /** By writing, since permissions tell nothing of a read-only mount or a full disk. */
    private static void requireWritable(GitRepository repository) {
        Path objects = repository
                .folder()
                .resolve(Command.run(List.of(
                                "git", "-C", repository.folder().toString(), "rev-parse", "--git-path", "objects"))
                        .output()
                        .strip());
        try {
            for (Path folder : List.of(objects, objects.resolveSibling("refs"))) {
                Files.delete(Files.createTempFile(folder, "tmp_sagan", ".lock"));
            }
        } catch (IOException e) {
            throw Refusal.conflict(
                    "repository_not_writable",
                    "Sagan cannot write to " + repository.folder() + ", so an agent's commits could not be saved (" + e
                            + "). Give the server's user write access to it, then retry.");
        }
        if (repository.isAncestor("refs/heads/sagan", "refs/heads/sagan")) {
            throw Refusal.conflict(
                    "repository_not_writable",
                    repository.folder()
                            + " has a branch named sagan, so git can make no branch under sagan/ for an agent's"
                            + " commits. Rename it, then retry.");
        }
    }
}
