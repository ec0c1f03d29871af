package dev.sagan.knowledge;

import dev.sagan.timeline.Entity;
import java.util.UUID;

/**
 * A belief or result, as a scan reads it.
 *
 * @param name what the agent calls it by: "B3", or "R12" for the result of #12
 */
record ScanSubject(String name, Entity entity, UUID projectId, String project, String standing, String text) {}
