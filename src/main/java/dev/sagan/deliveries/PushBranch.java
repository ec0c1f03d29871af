package dev.sagan.deliveries;

import dev.sagan.platform.tasks.Task;
import java.util.UUID;

record PushBranch(UUID deliveryId) implements Task {
    @Override
    public String key() {
        return deliveryId.toString();
    }
}
