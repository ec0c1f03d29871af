package dev.sagan.transfer;

/** Part of a file that cannot be understood. */
final class Unreadable extends RuntimeException {
    private final int line;

    Unreadable(String message) {
        this(1, message);
    }

    Unreadable(int line, String message) {
        super(message);
        this.line = line;
    }

    int line() {
        return line;
    }
}
