package dev.sagan.notifications;

import dev.sagan.platform.Coded;
import org.jspecify.annotations.Nullable;

/** Where mail is handed over. The password is no part of it. */
public record MailServer(
        String host, int port, Security security, @Nullable String username, String from) {
    public enum Security implements Coded {
        STARTTLS("STARTTLS", 587),
        TLS("TLS", 465),
        NONE("None", 25);

        private final String label;
        private final int usualPort;

        Security(String label, int usualPort) {
            this.label = label;
            this.usualPort = usualPort;
        }

        public String label() {
            return label;
        }

        public static Security usualOn(@Nullable Integer port) {
            return port != null && port == TLS.usualPort ? TLS : STARTTLS;
        }

        public int usualPort() {
            return usualPort;
        }
    }

    public String place() {
        return host + ":" + port;
    }
}
