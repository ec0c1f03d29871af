package dev.sagan.projects;

import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** All that is ever shown of a secret. */
public record NamedSecret(String name, List<UUID> projectIds, Instant updatedAt) {}
