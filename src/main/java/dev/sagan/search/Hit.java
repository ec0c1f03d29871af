package dev.sagan.search;

import dev.sagan.timeline.Entity;

/**
 * A record that a search found.
 *
 * @param marker such as "#12" or "T3", or the date of a log entry or digest; empty if it has no number
 */
public record Hit(Entity entity, String marker, String title) {
    public String href() {
        return switch (entity.kind()) {
                    case CLEAN_RESULT -> "/clean-results/";
                    case DAILY_LOG_ENTRY -> "/today/" + marker + "#entry-";
                    case WEEKLY_DIGEST -> "/digests/";
                    case PROJECT -> "/pipeline?project=";
                    default -> "/e/" + entity.kind().code() + "/";
                }
                + entity.id();
    }
}
