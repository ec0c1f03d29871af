package dev.sagan.artifacts;

import java.io.IOException;

/** The store's disk cannot take something. Nothing has been lost, and the same may be tried once there is space. */
public final class NoRoom extends IOException {
    NoRoom(long neededBytes, long freeBytes) {
        super("the server's disk is full: it has " + (freeBytes >> 20) + " MiB free and needs "
                + Math.ceilDiv(neededBytes, 1 << 20) + " MiB");
    }
}
