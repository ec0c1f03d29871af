package dev.sagan.notifications;

import java.util.Map;
import java.util.function.Supplier;

/** What waits for the owner now. The inbox implements it, so whatever enters the inbox is notified with no call of its own. */
public interface OwnersInbox {
    /**
     * The notices are only written for what is new.
     *
     * @return by a key that stays the same for as long as the same thing is asked
     */
    Map<String, Supplier<Notice>> waiting();
}
