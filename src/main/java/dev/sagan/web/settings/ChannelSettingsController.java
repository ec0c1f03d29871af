package dev.sagan.web.settings;

import dev.sagan.access.Caller;
import dev.sagan.notifications.Couriers;
import dev.sagan.notifications.MailSetup;
import dev.sagan.notifications.Medium;
import dev.sagan.notifications.Webhook;
import dev.sagan.notifications.WebhookSetup;
import dev.sagan.platform.Refusal;
import dev.sagan.web.page.Pages;
import dev.sagan.web.settings.ChannelsPage.MailForm;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/settings/notifications")
class ChannelSettingsController {
    private static final String TEMPLATE = "settings/notifications";

    private final Pages pages;
    private final MailSetup mail;
    private final WebhookSetup webhook;
    private final Couriers couriers;

    ChannelSettingsController(Pages pages, MailSetup mail, WebhookSetup webhook, Couriers couriers) {
        this.pages = pages;
        this.mail = mail;
        this.webhook = webhook;
        this.couriers = couriers;
    }

    @GetMapping
    ModelAndView show() {
        return pages.show(TEMPLATE, page(stored(), null, null));
    }

    @PostMapping("/email")
    ModelAndView setMail(
            @AuthenticationPrincipal Caller caller,
            MailForm form,
            @RequestParam String password,
            @RequestParam(defaultValue = "false") boolean test) {
        try {
            mail.set(form.server(), password);
            return test ? tested(Medium.EMAIL, caller) : SettingsTab.NOTIFICATIONS.saved();
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, page(form, Medium.EMAIL, null), refusal);
        }
    }

    @PostMapping("/email/remove")
    ModelAndView removeMail() {
        mail.remove();
        return SettingsTab.NOTIFICATIONS.saved();
    }

    /** With no address, the webhook that is stored stays. */
    @PostMapping("/webhook")
    ModelAndView setWebhook(
            @AuthenticationPrincipal Caller caller,
            @RequestParam Webhook.Format format,
            @RequestParam String url,
            @RequestParam String token,
            @RequestParam(defaultValue = "false") boolean test) {
        try {
            boolean unchanged = url.isBlank()
                    && token.isBlank()
                    && webhook.summary().filter(hook -> hook.format() == format).isPresent();
            if (!unchanged) {
                webhook.set(new Webhook(format, url, token));
            }
            return test ? tested(Medium.WEBHOOK, caller) : SettingsTab.NOTIFICATIONS.saved();
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, page(stored(), Medium.WEBHOOK, null), refusal);
        }
    }

    @PostMapping("/webhook/remove")
    ModelAndView removeWebhook() {
        webhook.remove();
        return SettingsTab.NOTIFICATIONS.saved();
    }

    private ModelAndView tested(Medium medium, Caller caller) {
        return pages.show(TEMPLATE, page(stored(), medium, couriers.sendTest(medium, caller.userId())));
    }

    private MailForm stored() {
        return mail.server().map(MailForm::of).orElse(MailForm.EMPTY);
    }

    private ChannelsPage page(MailForm form, @Nullable Medium about, @Nullable String outcome) {
        return new ChannelsPage(
                form, mail.server().isPresent(), webhook.summary().orElse(null), about, outcome);
    }
}
