package dev.sagan.spend;

import dev.sagan.platform.tasks.Task;
import dev.sagan.timeline.Entity;
import java.util.UUID;

/** A record's spending has passed its warning level. */
public record BudgetWarned(Entity scope, UUID budgetId, String note) implements Task {}
