package dev.sagan.transfer;

import dev.sagan.platform.Coded;
import java.util.List;

/**
 * What importing a task added, or would add.
 *
 * @param missing hashes to upload first. If there are any, nothing was imported
 */
public record Imported(
        Outcome outcome, int events, int comments, int plans, int files, List<Problem> problems, List<String> missing) {
    public enum Outcome implements Coded {
        ADDED,
        UPDATED,
        UNCHANGED,
        SKIPPED
    }

    static Imported nothing(Outcome outcome, List<Problem> problems, List<String> missing) {
        return new Imported(outcome, 0, 0, 0, 0, problems, missing);
    }

    public static Imported skipped(Problem problem) {
        return nothing(Outcome.SKIPPED, List.of(problem), List.of());
    }
}
