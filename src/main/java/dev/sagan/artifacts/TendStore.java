package dev.sagan.artifacts;

import dev.sagan.platform.tasks.Task;

/** Moves the home's blobs to the bucket, if there is one, and keeps the cache within its limit. */
record TendStore() implements Task {
    @Override
    public String key() {
        return "store";
    }
}
