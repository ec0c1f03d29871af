package dev.sagan.board;

import dev.sagan.platform.Coded;

/** Whose turn it is. */
public enum Whose implements Coded {
    OWNER,
    SAGAN,
    NOBODY
}
