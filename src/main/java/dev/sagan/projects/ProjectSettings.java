package dev.sagan.projects;

import dev.sagan.platform.Texts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a project's code is run.
 *
 * @param repository a folder on the server, by full path
 * @param setupCommand run before checks, agents and jobs
 * @param checkCommand the project's lint and tests, which an agent's commit must pass
 * @param readOnlyFolders what the project's sandboxes may read beyond their clone
 */
public record ProjectSettings(
        @Nullable String repository,
        @Nullable String baseBranch,
        @Nullable String setupCommand,
        @Nullable String checkCommand,
        List<String> readOnlyFolders) {

    public static final ProjectSettings NONE = new ProjectSettings(null, null, null, null, List.of());

    /** A blank field of a form means none. */
    public ProjectSettings {
        repository = Texts.blankToNull(repository);
        baseBranch = Texts.blankToNull(baseBranch);
        setupCommand = command(setupCommand);
        checkCommand = command(checkCommand);
        readOnlyFolders = readOnlyFolders.stream()
                .map(String::strip)
                .filter(folder -> !folder.isEmpty())
                .toList();
    }

    // Browsers send a text area's lines with CRLF, which a shell would read as part of each line's last word.
    private static @Nullable String command(@Nullable String text) {
        return text == null ? null : Texts.blankToNull(text.replace("\r\n", "\n"));
    }
}
