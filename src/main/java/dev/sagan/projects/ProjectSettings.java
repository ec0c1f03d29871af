package dev.sagan.projects;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a project's code is run.
 *
 * @param repository a folder on the server, by full path
 * @param setupCommand run before checks, agents and jobs
 * @param checkCommand the project's lint and tests, which an agent's commit must pass
 * @param readOnlyFolders what the project's sandboxes may read beyond their clone
 * @param allowedHosts what they may reach: {@code host} or {@code *.domain}, with an optional {@code :port}
 * @param remote one of the repository's remotes, to which reviewed branches are pushed
 */
public record ProjectSettings(
        @Nullable String repository,
        @Nullable String baseBranch,
        @Nullable String setupCommand,
        @Nullable String checkCommand,
        List<String> readOnlyFolders,
        List<String> allowedHosts,
        ReviewDepth reviewDepth,
        @Nullable String remote) {

    public static final ProjectSettings NONE = of(null, null, null);

    private static final Pattern HOST = Pattern.compile("(\\*\\.(?=.*\\.))?[a-z0-9-]+(\\.[a-z0-9-]+)*(:\\d{1,5})?");

    /** A blank field of a form means none. */
    public ProjectSettings {
        repository = Texts.blankToNull(repository);
        baseBranch = Texts.blankToNull(baseBranch);
        remote = Texts.blankToNull(remote);
        setupCommand = command(setupCommand);
        checkCommand = command(checkCommand);
        readOnlyFolders = entries(readOnlyFolders).toList();
        allowedHosts =
                entries(allowedHosts).map(ProjectSettings::host).distinct().toList();
    }

    /** With no remote. */
    public ProjectSettings(
            @Nullable String repository,
            @Nullable String baseBranch,
            @Nullable String setupCommand,
            @Nullable String checkCommand,
            List<String> readOnlyFolders,
            List<String> allowedHosts,
            ReviewDepth reviewDepth) {
        this(repository, baseBranch, setupCommand, checkCommand, readOnlyFolders, allowedHosts, reviewDepth, null);
    }

    /** With every other setting at its default. */
    public static ProjectSettings of(
            @Nullable String repository, @Nullable String setupCommand, @Nullable String checkCommand) {
        return new ProjectSettings(
                repository, null, setupCommand, checkCommand, List.of(), List.of(), ReviewDepth.STANDARD);
    }

    private static Stream<String> entries(List<String> typed) {
        return typed.stream().map(String::strip).filter(entry -> !entry.isEmpty());
    }

    // People paste addresses.
    private static String host(String typed) {
        String host =
                typed.toLowerCase(Locale.ROOT).replaceFirst("^https?://", "").replaceFirst("/$", "");
        if (!HOST.matcher(host).matches()) {
            throw Refusal.invalid("\"" + typed
                    + "\" is not a host. Write one like huggingface.co, *.example.org or example.org:8443.");
        }
        return host;
    }

    // Browsers send a text area's lines with CRLF, which a shell would read as part of each line's last word.
    private static @Nullable String command(@Nullable String text) {
        return text == null ? null : Texts.blankToNull(text.replace("\r\n", "\n"));
    }
}
