package dev.sagan.compute;

import dev.sagan.platform.Coded;

/**
 * Why a job failed. Stored as JSON with the job.
 *
 * @param cause follows the job's name: "exited with code 3."
 * @param logTail the end of its log
 * @param workFolder where all that it wrote, declared or not, is kept; empty if nowhere that Sagan can name
 */
public record JobFailure(Kind kind, String cause, String logTail, String workFolder) {
    public enum Kind implements Coded {
        SETUP,
        EXIT_CODE,
        DEADLINE,
        OUTPUTS,
        /** It ran to its end, but what it wrote could not be stored. It needs collecting again, not running again. */
        COLLECTION,
        /** Its machine was taken for other work. */
        PREEMPTED,
        /** No machine could be had for it, and waiting would not help. */
        NO_MACHINE,
        /** The machine or Sagan is at fault, not the job's code. */
        MACHINE;

        public boolean isOfTheCode() {
            return this == SETUP || this == EXIT_CODE || this == OUTPUTS;
        }
    }
}
