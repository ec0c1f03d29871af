package dev.sagan.health;

import dev.sagan.access.Accounts;
import dev.sagan.health.HealthCheck.Grade;
import dev.sagan.health.HealthCheck.Section;
import dev.sagan.notifications.MailServer;
import dev.sagan.notifications.MailSetup;
import dev.sagan.notifications.Medium;
import dev.sagan.notifications.Outbox;
import dev.sagan.notifications.PushDevices;
import dev.sagan.notifications.SendState;
import dev.sagan.notifications.WebhookSetup;
import dev.sagan.platform.ServerAddresses;
import dev.sagan.platform.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

@Component
class ChannelChecks implements HealthChecks {
    private static final String SETTINGS = "/settings/notifications";

    private final MailSetup mail;
    private final WebhookSetup webhook;
    private final PushDevices devices;
    private final Outbox outbox;
    private final Accounts accounts;
    private final ServerAddresses addresses;

    ChannelChecks(
            MailSetup mail,
            WebhookSetup webhook,
            PushDevices devices,
            Outbox outbox,
            Accounts accounts,
            ServerAddresses addresses) {
        this.mail = mail;
        this.webhook = webhook;
        this.devices = devices;
        this.outbox = outbox;
        this.accounts = accounts;
        this.addresses = addresses;
    }

    @Override
    public Section section() {
        return Section.CHANNELS;
    }

    @Override
    public List<HealthCheck> check(boolean probe) {
        int deviceCount = devices.count();
        List<HealthCheck> checks = new ArrayList<>(List.of(
                channel(Medium.EMAIL, mail.server().map(MailServer::place).orElse(null), SETTINGS),
                channel(Medium.PUSH, deviceCount == 0 ? null : Texts.count(deviceCount, "device"), "/install"),
                channel(
                        Medium.WEBHOOK,
                        webhook.summary().map(hook -> hook.format().label()).orElse(null),
                        SETTINGS)));
        if (mail.server().isPresent() && accounts.owner().email() == null) {
            checks.add(new HealthCheck(
                    Section.CHANNELS,
                    "Your address",
                    Grade.WARNING,
                    "You get no mail, as your account has no address. Set one.",
                    "/settings"));
        }
        if ((mail.server().isPresent() || webhook.summary().isPresent())
                && addresses.publicUrl().isEmpty()) {
            checks.add(new HealthCheck(
                    Section.CHANNELS,
                    "Links",
                    Grade.WARNING,
                    "Links in messages work on this machine only. Start Sagan with SAGAN_PUBLIC_URL set to where others reach it.",
                    "/install"));
        }
        return checks;
    }

    private HealthCheck channel(Medium medium, @Nullable String setup, String href) {
        Instant dayAgo = Instant.now().minus(Duration.ofDays(1));
        int sent = outbox.count(medium, SendState.SENT, dayAgo);
        // Being set up proves nothing: only a delivery does.
        Grade grade = sent == 0 ? Grade.UNCHECKED : Grade.OK;
        String counts =
                sent + " sent in the last day, " + outbox.count(medium, SendState.PENDING, Instant.EPOCH) + " waiting.";
        return outbox.trouble(medium, dayAgo)
                .map(entry -> new HealthCheck(
                        Section.CHANNELS,
                        medium.label(),
                        entry.state() == SendState.PENDING ? Grade.FAILED : Grade.WARNING,
                        entry.recipient() + ": " + entry.error() + " " + counts,
                        href))
                .orElseGet(() -> setup == null
                        ? new HealthCheck(Section.CHANNELS, medium.label(), Grade.UNCHECKED, "Not set up.", href)
                        : new HealthCheck(Section.CHANNELS, medium.label(), grade, setup + ": " + counts, href));
    }
}
