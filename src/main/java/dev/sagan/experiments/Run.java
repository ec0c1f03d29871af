package dev.sagan.experiments;

import static java.util.Objects.requireNonNull;

import dev.sagan.platform.Coded;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a seal at one commit. Results of different runs are never pooled.
 *
 * @param pin null for a run that the owner's own scripts keep
 * @param round grows with each Retry
 */
public record Run(
        UUID id,
        UUID experimentId,
        @Nullable Pin pin,
        int round,
        Classification classification,
        Notes notes,
        @Nullable Instant completedAt,
        Instant createdAt,
        Instant updatedAt) {

    public enum Classification implements Coded {
        PENDING,
        USEFUL,
        NOT_USEFUL,
        /** Another run took its place. */
        ARCHIVED
    }

    /** What allows the run, and the code that it runs. */
    public record Pin(UUID sealId, String commit, String sourceSha256) {}

    public record Notes(
            @Nullable String notesMd,
            @Nullable String configYaml,
            @Nullable String wandbUrl,
            @Nullable String hfUrl) {}

    public Pin requirePin() {
        return requireNonNull(pin, "Sagan did not launch this run");
    }
}
