package dev.sagan.plans;

import java.math.BigDecimal;
import java.util.List;

/**
 * A job's {@code when}. All names of jobs stand for every row of their matrix.
 *
 * @param predictions the ids that must be supported
 * @param owner whether the owner is then asked
 * @param after the jobs that must have succeeded, or been skipped, before it is judged
 * @param before those jobs, and all that they wait for in turn
 * @param held its job and those that need it, which are skipped together
 */
public record Gate(
        String job, List<String> predictions, boolean owner, List<String> after, Stretch before, Stretch held) {
    /** Some of the plan's jobs, and what they expect to spend on APIs. */
    public record Stretch(List<String> jobs, BigDecimal apiUsd) {}
}
