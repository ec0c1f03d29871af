package dev.sagan.notifications;

import dev.sagan.platform.tasks.Task;
import java.util.UUID;

/**
 * Sends what waits for one place, as one message. A place that is down holds up no other.
 *
 * @param target the user, the device, or a letter's invitation
 */
record SendOutbox(Medium medium, UUID target) implements Task {
    @Override
    public String key() {
        return medium.code() + "-" + target;
    }
}
