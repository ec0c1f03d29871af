package dev.sagan.tracking;

import dev.sagan.platform.Coded;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A model that a run saved, as a folder among its files. */
public record LoggedModel(
        UUID id,
        UUID runId,
        long groupId,
        String name,
        Upload upload,
        @Nullable Long step,
        Map<String, String> params,
        Map<String, String> tags,
        Instant createdAt) {
    public enum Upload implements Coded {
        PENDING,
        READY,
        UPLOAD_FAILED
    }
}
