package dev.sagan.compute.backend;

import java.io.IOException;

/** The provider has no such machine now, and made none. */
public final class NoCapacity extends IOException {
    public NoCapacity(String message) {
        super(message);
    }
}
