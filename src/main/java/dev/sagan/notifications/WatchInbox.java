package dev.sagan.notifications;

import dev.sagan.platform.tasks.Task;

/** Compares the inbox with what the owner has been told. */
record WatchInbox() implements Task {
    @Override
    public String key() {
        return "inbox";
    }
}
