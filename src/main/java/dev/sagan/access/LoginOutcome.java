package dev.sagan.access;

import dev.sagan.platform.Texts;
import java.time.Duration;

/** What came of an attempt to log in with a password. */
public sealed interface LoginOutcome {
    record Accepted(Session session) implements LoginOutcome {}

    /** It does not say whether the address or the password was wrong. */
    record Rejected() implements LoginOutcome {
        public String message() {
            return "That address and password do not match. For a link that needs no password, run: sagan sign-in";
        }
    }

    /** The password was not looked at. */
    record Throttled(Duration retryAfter) implements LoginOutcome {
        public String message() {
            return "Too many failed attempts. Try again in " + Texts.duration(retryAfter) + ", or run: sagan sign-in";
        }
    }
}
