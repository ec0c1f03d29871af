package dev.sagan.platform;

/** The server cannot start. The message is one line for the owner: the cause, then the fix. */
public final class StartupException extends RuntimeException {
    public StartupException(String message) {
        super(message);
    }

    public StartupException(String message, Throwable cause) {
        super(message, cause);
    }
}
