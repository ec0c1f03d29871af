package dev.sagan.notifications;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import java.net.URI;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** The owner's webhook, kept among the secrets so that logs and transcripts are redacted of it. */
@Service
public class WebhookSetup {
    private static final String TOKEN = "notifications/webhook-token";

    private final Transactions transactions;
    private final Secrets secrets;
    private final Outbox outbox;

    WebhookSetup(Transactions transactions, Secrets secrets, Outbox outbox) {
        this.transactions = transactions;
        this.secrets = secrets;
        this.outbox = outbox;
    }

    public Optional<Webhook.Summary> summary() {
        return find().map(hook -> new Webhook.Summary(hook.format(), hook.token() != null));
    }

    public void set(Webhook hook) {
        URI url = Poster.address(hook.url())
                .orElseThrow(() -> Refusal.invalid(
                        "Give the webhook's whole address, such as https://hooks.slack.com/services/… or https://ntfy.sh/your-topic,"
                                + " with no user name in it."));
        if (hook.format() == Webhook.Format.NTFY && url.getPath().length() < 2) {
            throw Refusal.invalid("An ntfy address ends in the topic, as in https://ntfy.sh/your-topic.");
        }
        String token = Texts.blankToNull(hook.token());
        if (token != null && !token.matches("\\p{Graph}+")) {
            throw Refusal.invalid("The token has a space or another character that no token has. Copy it again.");
        }
        transactions.run(() -> {
            remove();
            secrets.put(secretOf(hook.format()), url.toString());
            if (token != null) {
                secrets.put(TOKEN, token);
            }
        });
    }

    public void remove() {
        transactions.run(() -> {
            Stream.of(Webhook.Format.values()).map(WebhookSetup::secretOf).forEach(secrets::delete);
            secrets.delete(TOKEN);
            outbox.retryNow(Medium.WEBHOOK);
        });
    }

    Optional<Webhook> find() {
        return Stream.of(Webhook.Format.values())
                .flatMap(format ->
                        secrets
                                .find(secretOf(format))
                                .map(url -> new Webhook(
                                        format, url, secrets.find(TOKEN).orElse(null)))
                                .stream())
                .findFirst();
    }

    private static String secretOf(Webhook.Format format) {
        return "notifications/webhook-" + format.code();
    }
}
