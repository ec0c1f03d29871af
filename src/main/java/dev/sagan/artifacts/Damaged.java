package dev.sagan.artifacts;

import java.io.IOException;

/** Bytes were read to their end, and are not those that their hash names. */
public final class Damaged extends IOException {
    Damaged(String message) {
        super(message);
    }
}
