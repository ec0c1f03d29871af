package dev.sagan.compute.backend;

import java.io.IOException;

/** The other side understood, did nothing, and would answer the same again. The message has the cause and the fix. */
public final class Rejected extends IOException {
    public Rejected(String message) {
        super(message);
    }
}
