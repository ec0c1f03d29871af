package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.api.NotificationJson.ChannelSetup;
import dev.sagan.api.NotificationJson.NewMailServer;
import dev.sagan.api.NotificationJson.NewWebhook;
import dev.sagan.api.NotificationJson.SendList;
import dev.sagan.api.NotificationJson.TestRequest;
import dev.sagan.api.NotificationJson.TestSent;
import dev.sagan.notifications.Couriers;
import dev.sagan.notifications.MailSetup;
import dev.sagan.notifications.Outbox;
import dev.sagan.notifications.Webhook;
import dev.sagan.notifications.WebhookSetup;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/notifications")
@Tag(name = "Notifications")
class NotificationSetupController {
    private final MailSetup mail;
    private final WebhookSetup webhook;
    private final Couriers couriers;
    private final Outbox outbox;

    NotificationSetupController(MailSetup mail, WebhookSetup webhook, Couriers couriers, Outbox outbox) {
        this.mail = mail;
        this.webhook = webhook;
        this.couriers = couriers;
        this.outbox = outbox;
    }

    @GetMapping("/channels")
    @Operation(summary = "The mail server and the kind of webhook, without their secrets")
    ChannelSetup getChannels() {
        return new ChannelSetup(mail.server().orElse(null), webhook.summary().orElse(null));
    }

    @PutMapping("/channels/email")
    @Operation(summary = "Set the mail server. Needs the approve scope")
    ChannelSetup setMailServer(@AuthenticationPrincipal Caller caller, @Valid @RequestBody NewMailServer body) {
        caller.requireApproveScope();
        mail.set(body.server(), body.password());
        return getChannels();
    }

    @DeleteMapping("/channels/email")
    @Operation(summary = "Forget the mail server. Needs the approve scope")
    ChannelSetup removeMailServer(@AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        mail.remove();
        return getChannels();
    }

    @PutMapping("/channels/webhook")
    @Operation(summary = "Set the webhook, whose address is never shown again. Needs the approve scope")
    ChannelSetup setWebhook(@AuthenticationPrincipal Caller caller, @Valid @RequestBody NewWebhook body) {
        caller.requireApproveScope();
        webhook.set(new Webhook(body.format(), body.url(), body.token()));
        return getChannels();
    }

    @DeleteMapping("/channels/webhook")
    @Operation(summary = "Forget the webhook. Needs the approve scope")
    ChannelSetup removeWebhook(@AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        webhook.remove();
        return getChannels();
    }

    @PostMapping("/test")
    @Operation(summary = "Send the owner a test on one channel, now")
    TestSent sendTestNotification(@AuthenticationPrincipal Caller caller, @Valid @RequestBody TestRequest body) {
        return new TestSent(true, couriers.sendTest(body.channel(), caller.userId()));
    }

    @GetMapping("/deliveries")
    @Operation(summary = "What was sent, waits or failed, newest first")
    SendList listNotificationDeliveries(@Valid @ParameterObject Page page) {
        return new SendList(outbox.recent(page.limitOr(50), page.start()));
    }
}
