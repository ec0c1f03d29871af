package dev.sagan.platform.tasks;

import java.util.UUID;

/**
 * A record that says what is to be done, or what happened. It is stored as JSON under its class's simple name, so both
 * are part of the stored format.
 */
public interface Task {
    /** Only one task of a type and key waits at a time. By default every task is distinct. */
    default String key() {
        return UUID.randomUUID().toString();
    }
}
