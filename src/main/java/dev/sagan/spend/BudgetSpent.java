package dev.sagan.spend;

import dev.sagan.platform.tasks.Task;
import dev.sagan.timeline.Entity;

/** A record's budget has run out. Enqueued in the transaction that recorded it. */
public record BudgetSpent(Entity scope) implements Task {}
