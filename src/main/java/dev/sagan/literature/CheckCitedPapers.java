package dev.sagan.literature;

import dev.sagan.platform.tasks.Task;

/** Some cited papers are due to be looked up. */
record CheckCitedPapers() implements Task {
    @Override
    public String key() {
        return "all";
    }
}
