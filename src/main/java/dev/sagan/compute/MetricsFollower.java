package dev.sagan.compute;

import java.io.IOException;
import java.io.InputStream;

/** Is shown a running job's metrics file at each look, once there is something in it. {@link JobEnded} brings the rest. */
public interface MetricsFollower {
    /** A file that grows. */
    interface Source {
        InputStream from(long offset) throws IOException;
    }

    void follow(Job job, long bytes, Source file) throws IOException;
}
