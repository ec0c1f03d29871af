package dev.sagan.mcp;

import dev.sagan.timeline.Actor;
import java.util.UUID;

/**
 * All that a tool knows of its request. The token's scopes are left behind, so no tool can act on the right to approve.
 *
 * @param serverUrl the address by which the client reached the server
 */
record Call(UUID userId, String serverUrl) {
    Actor actor() {
        return Actor.user(userId);
    }

    String link(String path) {
        return serverUrl + path;
    }
}
