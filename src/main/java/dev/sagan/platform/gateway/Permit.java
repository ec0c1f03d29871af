package dev.sagan.platform.gateway;

import dev.sagan.platform.process.Bridge;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one sandbox may reach.
 *
 * @param notices takes a sentence about each host that was refused, for the owner to read
 */
public record Permit(
        Bridge bridge,
        Consumer<String> notices,
        @Nullable ModelAccess model,
        @Nullable ToolAccess tools) {
    /** Without Sagan's tools. */
    public Permit(Bridge bridge, Consumer<String> notices, @Nullable ModelAccess model) {
        this(bridge, notices, model, null);
    }
}
