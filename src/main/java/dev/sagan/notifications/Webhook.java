package dev.sagan.notifications;

import dev.sagan.platform.Coded;
import org.jspecify.annotations.Nullable;

/**
 * Where the owner's notifications are posted. The address is a credential.
 *
 * @param token sent as a bearer token, as a protected ntfy topic needs
 */
public record Webhook(Format format, String url, @Nullable String token) {
    public enum Format implements Coded {
        SLACK("Slack"),
        NTFY("ntfy");

        private final String label;

        Format(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    /** All that is ever shown of it. */
    public record Summary(Format format, boolean hasToken) {}

    @Override
    public String toString() {
        return "Webhook[hidden]";
    }
}
