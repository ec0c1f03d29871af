package dev.sagan.agents;

import dev.sagan.platform.Coded;
import org.jspecify.annotations.Nullable;

/**
 * How a program's model calls are signed in, less the secret. Stored as JSON.
 *
 * @param loginFile where an existing login is read from
 * @param account the workspace that a subscription token belongs to, if its API must be told
 */
public record SignIn(
        Kind kind, @Nullable String loginFile, @Nullable String account) {
    public enum Kind implements Coded {
        API_KEY("an API key"),
        SUBSCRIPTION_TOKEN("a subscription token"),
        EXISTING_LOGIN("your own login");

        private final String words;

        Kind(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    /** Said wherever an existing login is chosen or shown. */
    public static final String LOGIN_CAUTION =
            "Agents use up that account's allowance, though they never see the login."
                    + " Sagan never renews it, so they stop when it expires.";

    boolean isSubscription() {
        return kind != Kind.API_KEY;
    }
}
