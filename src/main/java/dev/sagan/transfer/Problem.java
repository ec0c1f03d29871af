package dev.sagan.transfer;

import org.jspecify.annotations.Nullable;

/** Something that was not imported, and what to do about it. */
public record Problem(String file, @Nullable Integer line, String message) {
    public String words() {
        return file + (line == null ? "" : ":" + line) + ": " + message;
    }
}
