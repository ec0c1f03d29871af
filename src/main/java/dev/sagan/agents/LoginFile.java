package dev.sagan.agents;

import dev.sagan.agents.program.AgentProgram;
import dev.sagan.agents.program.Subscription;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Projects;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * A login that the owner's own program keeps. It is only ever read, and its refresh token never used: renewing replaces
 * that token, which would sign the owner's program out.
 */
record LoginFile(AgentProgram program, Path path) {
    private static final int LARGEST_BYTES = 1 << 20;

    /** From the file, or from the folder that holds it. */
    static LoginFile at(AgentProgram program, String typed) {
        Path path = Projects.fullPath(typed);
        return new LoginFile(
                program,
                Files.isDirectory(path) ? path.resolve(program.subscription().loginFileName()) : path);
    }

    /** Read afresh each time, as the owner's program may have renewed it. */
    Subscription.Token token() {
        String label = program.provider().label();
        Subscription.Token token = read().flatMap(program.subscription()::tokenIn)
                .filter(found -> Credentials.SECRET.matcher(found.value()).matches())
                .orElseThrow(() -> unusable("There is no subscription login of " + label + " that Sagan can read in "
                        + path + ". Sign in with " + label
                        + " so that it writes that file, or choose another credential in Settings."));
        if (token.expiresAt() != null && token.expiresAt().isBefore(Instant.now())) {
            throw unusable("The login in " + path
                    + " has expired, and Sagan does not renew it, as that would sign your own " + label + " out. Use "
                    + label + " once yourself, then retry. A subscription token or an API key lasts longer.");
        }
        return token;
    }

    private Optional<JsonNode> read() {
        if (!Files.isRegularFile(path)) {
            return Optional.empty();
        }
        try (InputStream bytes = Files.newInputStream(path)) {
            return Optional.of(Json.MAPPER.readTree(bytes.readNBytes(LARGEST_BYTES)));
        } catch (IOException | JacksonException e) {
            // The parser's message would quote the file.
            return Optional.empty();
        }
    }

    /** In a sandbox, the file would give an agent the whole account. */
    void requireOutside(List<String> readOnlyFolders) {
        for (String folder : readOnlyFolders) {
            if (real(path).startsWith(real(Path.of(folder)))) {
                throw unusable(
                        "The read-only folder " + folder + " holds the login " + path
                                + ", which an agent must not see. List a narrower folder in the project's settings, then retry.");
            }
        }
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            return path;
        }
    }

    private static Refusal unusable(String message) {
        return Refusal.conflict("agent_unavailable", message);
    }
}
