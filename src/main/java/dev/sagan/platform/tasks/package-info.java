/** Durable work: a task is stored in the transaction that makes it due, and runs at least once. */
@NullMarked
package dev.sagan.platform.tasks;

import org.jspecify.annotations.NullMarked;
