package dev.sagan.compute;

import java.util.UUID;

/** A request to run a job. A run has at most one try of each job in each round. */
public record JobOrder(UUID scopeId, UUID runId, int round, JobName name, String backend, Launch launch) {}
