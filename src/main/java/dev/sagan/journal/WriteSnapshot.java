package dev.sagan.journal;

import dev.sagan.platform.tasks.Task;
import java.time.LocalDate;

record WriteSnapshot(LocalDate day) implements Task {
    @Override
    public String key() {
        return day.toString();
    }
}
