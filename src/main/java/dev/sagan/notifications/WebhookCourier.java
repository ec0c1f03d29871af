package dev.sagan.notifications;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.platform.Json;
import java.net.URI;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Posts to Slack's incoming webhooks or to an ntfy topic, as text that neither formats. */
@Component
class WebhookCourier {
    private static final int LONGEST_TEXT = 900;

    private final WebhookSetup setup;
    private final MessageLinks links;

    WebhookCourier(WebhookSetup setup, MessageLinks links) {
        this.setup = setup;
        this.links = links;
    }

    void send(Message message) throws Undelivered {
        Webhook hook = setup.find()
                .orElseThrow(
                        () -> Undelivered.forGood(
                                "No webhook is set up. Add one in Settings, under Notifications, or with: sagan notify webhook"));
        Map<String, String> headers = new HashMap<>();
        if (hook.token() != null) {
            headers.put("Authorization", "Bearer " + hook.token());
        }
        String body = switch (hook.format()) {
            case SLACK -> slack(message, headers);
            case NTFY -> ntfy(message, headers);
        };
        int status = Poster.ANYWHERE.post("The webhook", URI.create(hook.url()), headers, body.getBytes(UTF_8));
        if (status / 100 != 2) {
            throw Undelivered.forNow("The webhook answered " + status + ". " + fix(status, hook.format()));
        }
    }

    private String slack(Message message, Map<String, String> headers) {
        headers.put("Content-Type", "application/json; charset=utf-8");
        String text =
                (message.title() + "\n" + message.summary(LONGEST_TEXT)).strip() + "\n" + links.to(message.href());
        // Slack reads <!channel> and <address|label> whatever mrkdwn says.
        return Json.object()
                .put("text", text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
                .put("mrkdwn", false)
                .put("unfurl_links", false)
                .put("unfurl_media", false)
                .toString();
    }

    private String ntfy(Message message, Map<String, String> headers) {
        headers.put("Content-Type", "text/plain; charset=utf-8");
        headers.put(
                "Title",
                "=?UTF-8?B?"
                        + Base64.getEncoder().encodeToString(message.title().getBytes(UTF_8)) + "?=");
        headers.put("Click", links.to(message.href()));
        String summary = message.summary(LONGEST_TEXT);
        return summary.isEmpty() ? message.title() : summary;
    }

    private static String fix(int status, Webhook.Format format) {
        return switch (status) {
            case 301, 302, 303, 307, 308 -> "Sagan follows no redirect: enter the final address, with https.";
            case 401, 403 -> "Enter its token, or a new address.";
            case 404, 410 -> "It may have been removed: enter a new address.";
            case 429 -> "It takes no more messages for now.";
            default ->
                status >= 500
                        ? "The fault is on its side."
                        : "Check that the address is one for " + format.label() + ".";
        };
    }
}
