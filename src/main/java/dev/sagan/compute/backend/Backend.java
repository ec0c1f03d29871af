package dev.sagan.compute.backend;

import dev.sagan.compute.Job;
import java.io.IOException;
import java.util.Optional;

/**
 * A place where the job wrapper can run. Every method may be called again after a crash, and throws when it cannot
 * find out: "could not ask" is never "nothing there".
 */
public interface Backend {
    enum Liveness {
        NOT_STARTED,
        /** Handed to a scheduler, which has not started it. */
        WAITING,
        RUNNING,
        ENDED,
        /** Ended because its machine was wanted for something else. */
        PREEMPTED
    }

    /** The job directory. */
    Channel channel(Job job) throws IOException;

    /**
     * Runs the wrapper in the job directory, unless it has been run. May call back when it ends, as a shortcut.
     *
     * @throws Rejected if asking again would be refused again
     */
    void start(Job job, Runnable whenEnded) throws IOException;

    Liveness inspect(Job job) throws IOException;

    /** The scheduler's or provider's own words on why the job waits, or how it ended. */
    default Optional<String> explain(Job job) throws IOException {
        return Optional.empty();
    }

    /** The job's deadline has moved to {@link Job#deadline}. For a back end that keeps a time limit of its own. */
    default void extend(Job job) throws IOException {}

    /** Ends the wrapper at once, or withdraws it if it waits, and keeps the job directory. */
    void kill(Job job) throws IOException;

    /** Deletes the job directory. */
    void delete(Job job) throws IOException;
}
