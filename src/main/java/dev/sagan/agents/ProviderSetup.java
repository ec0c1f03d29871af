package dev.sagan.agents;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the owner gives to enable a program.
 *
 * @param kind null keeps the stored kind
 * @param credential the key, the token, or the path of a login. Null or blank keeps the stored one, if it is of that kind.
 * @param roleUrls further base URLs that a role's file may name
 */
public record ProviderSetup(
        String program,
        SignIn.@Nullable Kind kind,
        @Nullable String credential,
        @Nullable String baseUrl,
        @Nullable String model,
        List<String> roleUrls) {
    @Override
    public String toString() {
        return "Set up " + program;
    }
}
