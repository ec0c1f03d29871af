package dev.sagan.inbox;

import java.time.Instant;

/** The owner's halt of all agents. It waits in the inbox, so that it is not forgotten. */
public record Halt(Instant since) {
    public static final InboxItem.Ask ASK = InboxItem.Ask.LIFT_HALT;
    public static final String TITLE = "All agents are halted";
    public static final String CONTEXT = "No agent works until you lift the halt. Each then goes on where it stopped.";
    public static final String HREF = "/agent";
}
