package dev.sagan.agents;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the owner enabled. No secret is part of it.
 *
 * @param program the full path that the owner gave, which may be a link
 * @param version what the program reported when it was enabled
 * @param model for roles that name none; the program chooses if this is null too
 * @param roleUrls further base URLs that a role's file may name
 */
public record ProviderSettings(
        Provider provider,
        String program,
        String version,
        SignIn signIn,
        @Nullable String baseUrl,
        @Nullable String model,
        List<String> roleUrls) {}
