package dev.sagan.access;

import dev.sagan.platform.Coded;
import java.util.Arrays;
import java.util.Optional;

/** Why a sign-in through the provider ended at the log-in page. Only the code travels in the address, so no stranger can word it. */
public enum OpenIdRefusal implements Coded {
    UNAVAILABLE("Sign-in through a provider is not set up, or the provider does not answer. Use your password."),
    FAILED("The provider did not sign you in. Try again; if it goes on, the cause is in the server's log."),
    UNVERIFIED("The provider has not verified your email address. Verify it there, or use your password."),
    UNINVITED("That address has no account or invitation here. Use the one that was invited, or ask the owner.");

    private final String message;

    OpenIdRefusal(String message) {
        this.message = message;
    }

    public static Optional<String> messageOf(String code) {
        return Arrays.stream(values())
                .filter(refusal -> refusal.code().equals(code))
                .map(refusal -> refusal.message)
                .findFirst();
    }

    String path() {
        return "/login?refused=" + code();
    }
}
