package dev.sagan.narratives;

import dev.sagan.platform.tasks.Task;
import java.util.UUID;

record WriteLiteratureReview(UUID reviewId) implements Task {
    @Override
    public String key() {
        return reviewId.toString();
    }
}
