package dev.sagan.platform;

import static java.util.Objects.requireNonNull;

/** A request that cannot be granted. The message is for the user: the cause, then the fix. */
public class Refusal extends RuntimeException {
    public enum Kind {
        INVALID,
        UNAUTHENTICATED,
        FORBIDDEN,
        NOT_FOUND,
        CONFLICT,
        TOO_OFTEN,
        /** Something that the server needs does not answer. The same request may succeed later. */
        UNAVAILABLE
    }

    private final Kind kind;
    private final String code;

    /** The code is what the API sends as {@code error}; programs match on it, so it never changes. */
    public Refusal(Kind kind, String code, String message) {
        super(message);
        this.kind = kind;
        this.code = code;
    }

    public static Refusal invalid(String message) {
        return new Refusal(Kind.INVALID, "invalid_input", message);
    }

    public static Refusal invalid(String code, String message) {
        return new Refusal(Kind.INVALID, code, message);
    }

    public static Refusal notFound(String message) {
        return new Refusal(Kind.NOT_FOUND, "not_found", message);
    }

    public static Refusal conflict(String code, String message) {
        return new Refusal(Kind.CONFLICT, code, message);
    }

    public Kind kind() {
        return kind;
    }

    public String code() {
        return code;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
