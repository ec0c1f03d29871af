package dev.sagan.notifications;

import static java.util.Objects.requireNonNull;

import dev.sagan.platform.Texts;

/** A message did not arrive. The text names the cause and the fix, and holds no secret. */
final class Undelivered extends Exception {
    private final boolean worthRetrying;

    private Undelivered(String message, boolean worthRetrying) {
        super(Texts.cut(Message.oneLine(message), 600));
        this.worthRetrying = worthRetrying;
    }

    /** It may pass, or the owner may mend the set-up. */
    static Undelivered forNow(String message) {
        return new Undelivered(message, true);
    }

    static Undelivered forGood(String message) {
        return new Undelivered(message, false);
    }

    boolean isWorthRetrying() {
        return worthRetrying;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
