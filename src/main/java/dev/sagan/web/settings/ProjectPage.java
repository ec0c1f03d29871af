package dev.sagan.web.settings;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.ReviewDepth;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** {@code id} is null for a new project. */
public record ProjectPage(@Nullable UUID id, Form form, PolicyForm policy) {
    /** {@code folders} and {@code hosts} have one to a line. */
    public record Form(
            String title,
            String repository,
            String branch,
            String setup,
            String check,
            String folders,
            String hosts,
            @Nullable ReviewDepth depth,
            String remote) {
        static Form of(String title, ProjectSettings settings) {
            return new Form(
                    title,
                    requireNonNullElse(settings.repository(), ""),
                    requireNonNullElse(settings.baseBranch(), ""),
                    requireNonNullElse(settings.setupCommand(), ""),
                    requireNonNullElse(settings.checkCommand(), ""),
                    String.join("\n", settings.readOnlyFolders()),
                    String.join("\n", settings.allowedHosts()),
                    settings.reviewDepth(),
                    requireNonNullElse(settings.remote(), ""));
        }

        ProjectSettings settings() {
            return new ProjectSettings(
                    repository,
                    branch,
                    setup,
                    check,
                    folders.lines().toList(),
                    hosts.lines().toList(),
                    requireNonNullElse(depth, ReviewDepth.STANDARD),
                    remote);
        }
    }
}
