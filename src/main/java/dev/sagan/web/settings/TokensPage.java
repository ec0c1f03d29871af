package dev.sagan.web.settings;

import dev.sagan.access.ApiToken;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code created} is shown in the reply that made it, and never again. */
public record TokensPage(List<ApiToken> tokens, String name, boolean mayApprove, ApiToken.@Nullable Created created) {}
