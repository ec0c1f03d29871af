package dev.sagan.agents;

import org.jspecify.annotations.Nullable;

/**
 * What the owner enabled. The key is never part of it.
 *
 * @param program the full path that the owner gave, which may be a link
 * @param version what the program reported when it was enabled
 * @param model for roles that name none; the program chooses if this is null too
 */
public record ProviderSettings(
        Provider provider,
        String program,
        String version,
        @Nullable String baseUrl,
        @Nullable String model) {}
