package dev.sagan.tracking;

import dev.sagan.platform.Coded;

/** MLflow's own states. */
public enum MetricRunStatus implements Coded {
    SCHEDULED,
    RUNNING,
    FINISHED,
    FAILED,
    KILLED
}
