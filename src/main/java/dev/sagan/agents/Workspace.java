package dev.sagan.agents;

import dev.sagan.projects.Project;
import dev.sagan.projects.ProjectSettings;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a run works on, and may reach.
 *
 * @param commit the full id of the commit that the run's private clone starts at
 * @param branch where the run's commits go; without one, whatever it changes is thrown away
 * @param setupCommand run first, in the sandbox, with no way to the model
 * @param readOnlyFolders the folders of the machine that the run may read
 * @param allowedHosts the hosts that the run may reach
 */
public record Workspace(
        UUID projectId,
        String commit,
        @Nullable String branch,
        @Nullable String setupCommand,
        List<String> readOnlyFolders,
        List<String> allowedHosts) {

    /** The commit's files, and nothing else. */
    public static Workspace toRead(UUID projectId, String commit) {
        return new Workspace(projectId, commit, null, null, List.of(), List.of());
    }

    /** The head of the project's base branch, with all that its settings allow. */
    public static Workspace atBase(Project project, @Nullable String branch) {
        ProjectSettings settings = project.settings();
        return new Workspace(
                project.id(),
                project.baseCommit(),
                branch,
                settings.setupCommand(),
                settings.readOnlyFolders(),
                settings.allowedHosts());
    }

    public Workspace at(String otherCommit) {
        return new Workspace(projectId, otherCommit, branch, setupCommand, readOnlyFolders, allowedHosts);
    }
}
