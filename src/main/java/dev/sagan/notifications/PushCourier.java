package dev.sagan.notifications;

import com.interaso.webpush.WebPush;
import dev.sagan.platform.Json;
import dev.sagan.platform.ServerAddresses;
import java.net.URI;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Sends Web Push. The text is encrypted for the one browser, so the push service cannot read it. */
@Component
class PushCourier {
    private static final int KEPT_SECONDS = 12 * 60 * 60;
    // With the title and the path, this stays under the 4 KB that a push may have.
    private static final int LONGEST_BODY = 400;

    /** What static/worker.js reads. */
    private record Payload(String title, String body, String href, UUID tag) {}

    private final PushDevices devices;
    private final PushKeys keys;
    private final ServerAddresses addresses;

    PushCourier(PushDevices devices, PushKeys keys, ServerAddresses addresses) {
        this.devices = devices;
        this.keys = keys;
        this.addresses = addresses;
    }

    void send(UUID deviceId, Message message) throws Undelivered {
        PushDevices.Target target = devices.target(deviceId)
                .orElseThrow(() -> Undelivered.forGood(
                        "The device is no longer registered. Open /install on it to turn push on again."));
        PushSubscription to = target.subscription();
        URI endpoint = URI.create(to.endpoint().strip());
        WebPush push = new WebPush(contact(), keys.pair());
        byte[] body = push.getBody(
                Json.MAPPER.writeValueAsBytes(
                        new Payload(message.title(), message.summary(LONGEST_BODY), message.href(), message.id())),
                Base64.getUrlDecoder().decode(to.p256dh()),
                Base64.getUrlDecoder().decode(to.auth()));
        Map<String, String> headers = push.getHeaders(endpoint.toString(), KEPT_SECONDS, null, WebPush.Urgency.High);
        int status = devices.posterFor(target.userId()).post("The push service", endpoint, headers, body);
        if (status == 404 || status == 410) {
            devices.remove(target.userId(), deviceId);
            throw Undelivered.forGood(
                    "The browser has ended its subscription. Open /install on it to turn push on again.");
        }
        if (status == 429 || status >= 500) {
            throw Undelivered.forNow("The push service answered " + status + ". The fault is on its side.");
        }
        if (status / 100 != 2) {
            throw Undelivered.forGood("The push service answered " + status
                    + ". Check this machine's clock, then turn push off and on again at /install on the device.");
        }
    }

    /** VAPID asks for a way to reach the sender, and Apple's service refuses one that names localhost. */
    private String contact() {
        return addresses
                .publicUrl()
                .filter(url -> "https".equals(url.getScheme()))
                .map(URI::toString)
                .orElse("mailto:sagan@example.org");
    }
}
