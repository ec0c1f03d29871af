package dev.sagan.web.settings;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.notifications.MailServer;
import dev.sagan.notifications.Medium;
import dev.sagan.notifications.Webhook;
import dev.sagan.platform.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * No password or webhook address is ever sent back.
 *
 * @param about the channel whose form was sent, and so gets the refusal or the outcome of the test
 */
public record ChannelsPage(
        MailForm mail,
        boolean hasMail,
        Webhook.@Nullable Summary webhook,
        @Nullable Medium about,
        @Nullable String outcome) {

    public record MailForm(String host, String port, MailServer.Security security, String username, String from) {
        static final MailForm EMPTY = new MailForm("", "", MailServer.Security.STARTTLS, "", "");

        static MailForm of(MailServer server) {
            return new MailForm(
                    server.host(),
                    String.valueOf(server.port()),
                    server.security(),
                    requireNonNullElse(server.username(), ""),
                    server.from());
        }

        MailServer server() {
            if (!port.strip().matches("\\d{0,5}")) {
                throw Refusal.invalid("The port is a number, such as 587. Leave it empty for the usual one.");
            }
            return new MailServer(
                    host,
                    port.isBlank() ? security.usualPort() : Integer.parseInt(port.strip()),
                    security,
                    username,
                    from);
        }
    }
}
