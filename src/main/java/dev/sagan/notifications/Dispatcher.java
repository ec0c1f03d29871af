package dev.sagan.notifications;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Account;
import dev.sagan.access.Accounts;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Decides where a new notification goes, and writes that to the outbox. */
@Component
class Dispatcher {
    private final Outbox outbox;
    private final Preferences preferences;
    private final Accounts accounts;
    private final MailSetup mail;
    private final WebhookSetup webhook;
    private final PushDevices devices;

    Dispatcher(
            Outbox outbox,
            Preferences preferences,
            Accounts accounts,
            MailSetup mail,
            WebhookSetup webhook,
            PushDevices devices) {
        this.outbox = outbox;
        this.preferences = preferences;
        this.accounts = accounts;
        this.mail = mail;
        this.webhook = webhook;
        this.devices = devices;
    }

    /** Mail always gets a row, which says why if nothing is sent. */
    void dispatch(UUID notificationId, NotificationKind kind, UUID userId) {
        Account account = accounts.get(userId);
        Set<Preferences.Switch> off = preferences.switchedOff(userId);
        Function<Medium, SendState> wanted = medium -> Topic.of(kind)
                .map(topic ->
                        off.contains(new Preferences.Switch(medium, topic)) ? SendState.DISABLED : SendState.PENDING)
                .orElse(SendState.NOT_REQUESTED);
        SendState byMail = wanted.apply(Medium.EMAIL);
        if (byMail == SendState.PENDING
                && (account.email() == null || mail.server().isEmpty())) {
            byMail = SendState.MISSING_CONFIG;
        }
        outbox.add(
                notificationId, new SendOutbox(Medium.EMAIL, userId), requireNonNullElse(account.email(), ""), byMail);
        for (PushDevices.Device device : devices.of(userId)) {
            outbox.add(
                    notificationId, new SendOutbox(Medium.PUSH, device.id()), device.name(), wanted.apply(Medium.PUSH));
        }
        if (account.role() == Account.Role.OWNER) {
            webhook.summary()
                    .ifPresent(hook -> outbox.add(
                            notificationId,
                            new SendOutbox(Medium.WEBHOOK, userId),
                            hook.format().label(),
                            wanted.apply(Medium.WEBHOOK)));
        }
    }

    boolean post(UUID invitationId, Letter letter) {
        if (mail.server().isEmpty()) {
            return false;
        }
        outbox.add(invitationId, letter);
        return true;
    }
}
