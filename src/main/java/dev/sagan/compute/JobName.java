package dev.sagan.compute;

import org.jspecify.annotations.Nullable;

/** Names a job within a run, whichever try it is. The index is its place in a matrix, from 0. */
public record JobName(JobKind kind, String name, @Nullable Integer index) {
    /** {@code train}, or {@code train/3}. */
    public String label() {
        return index == null ? name : name + "/" + index;
    }
}
