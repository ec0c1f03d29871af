package dev.sagan.api;

/** The reply to a write that has nothing more to say. */
public record Ok(boolean ok) {
    static final Ok DONE = new Ok(true);
}
