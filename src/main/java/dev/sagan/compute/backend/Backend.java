package dev.sagan.compute.backend;

import dev.sagan.compute.Job;
import java.io.IOException;

/**
 * A place where the job wrapper can run. Every method may be called again after a crash, and throws when it cannot
 * find out: "could not ask" is never "nothing there".
 */
public interface Backend {
    enum Liveness {
        NOT_STARTED,
        RUNNING,
        ENDED
    }

    /** The job directory. */
    Channel channel(Job job);

    /** Runs the wrapper in the job directory, unless it has been run. May call back when it ends, as a shortcut. */
    void start(Job job, Runnable whenEnded) throws IOException;

    Liveness inspect(Job job) throws IOException;

    /** Ends the wrapper at once, and keeps the job directory. */
    void kill(Job job) throws IOException;

    /** Deletes the job directory. */
    void delete(Job job) throws IOException;
}
