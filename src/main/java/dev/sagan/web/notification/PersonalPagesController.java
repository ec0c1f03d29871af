package dev.sagan.web.notification;

import dev.sagan.access.Accounts;
import dev.sagan.access.Allow;
import dev.sagan.access.Caller;
import dev.sagan.notifications.MailSetup;
import dev.sagan.notifications.Medium;
import dev.sagan.notifications.NotificationFeed;
import dev.sagan.notifications.Preferences;
import dev.sagan.notifications.PushDevices;
import dev.sagan.notifications.Topic;
import dev.sagan.platform.ServerAddresses;
import dev.sagan.web.page.GuestPages;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.Pages;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class PersonalPagesController {
    private static final String LIST = "/notifications";
    private static final String PREFERENCES = LIST + "/preferences";

    private final Pages pages;
    private final GuestPages guestPages;
    private final NotificationFeed feed;
    private final Preferences preferences;
    private final PushDevices devices;
    private final MailSetup mail;
    private final Accounts accounts;
    private final ServerAddresses addresses;

    PersonalPagesController(
            Pages pages,
            GuestPages guestPages,
            NotificationFeed feed,
            Preferences preferences,
            PushDevices devices,
            MailSetup mail,
            Accounts accounts,
            ServerAddresses addresses) {
        this.pages = pages;
        this.guestPages = guestPages;
        this.feed = feed;
        this.preferences = preferences;
        this.devices = devices;
        this.mail = mail;
        this.accounts = accounts;
        this.addresses = addresses;
    }

    @GetMapping(LIST)
    @Allow(Allow.Who.SIGNED_IN)
    ModelAndView list(@AuthenticationPrincipal Caller caller, @RequestParam(defaultValue = "1") int page) {
        return show(
                caller,
                "notification/list",
                new NotificationsPage(
                        Paged.read(LIST, page, (limit, offset) -> feed.list(caller.userId(), false, limit, offset))));
    }

    @GetMapping(LIST + "/{id}")
    @Allow(Allow.Who.SIGNED_IN)
    ModelAndView open(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        return Pages.redirect(feed.markRead(caller.userId(), id).href());
    }

    @PostMapping(LIST + "/read")
    @Allow(Allow.Who.SIGNED_IN)
    ModelAndView markAllRead(@AuthenticationPrincipal Caller caller) {
        feed.markAllRead(caller.userId());
        return Pages.redirect(LIST);
    }

    @GetMapping(PREFERENCES)
    @Allow(Allow.Who.SIGNED_IN)
    ModelAndView preferences(@AuthenticationPrincipal Caller caller) {
        return show(caller, "notification/preferences", preferencesOf(caller));
    }

    @PostMapping(PREFERENCES)
    @Allow(Allow.Who.SIGNED_IN)
    ModelAndView savePreferences(
            @AuthenticationPrincipal Caller caller, @RequestParam(name = "on", defaultValue = "") List<String> ticked) {
        PreferencesPage form = preferencesOf(caller);
        preferences.set(
                caller.userId(),
                form.topics().stream()
                        .flatMap(topic -> form.switchesOf(topic).stream())
                        .collect(Collectors.toMap(which -> which, which -> ticked.contains(which.code()))));
        return Pages.redirect(PREFERENCES + "#saved");
    }

    @PostMapping(LIST + "/devices/{id}/remove")
    @Allow(Allow.Who.SIGNED_IN)
    ModelAndView removeDevice(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        devices.remove(caller.userId(), id);
        return Pages.redirect(PREFERENCES);
    }

    @GetMapping("/install")
    @Allow(Allow.Who.SIGNED_IN)
    ModelAndView install(@AuthenticationPrincipal Caller caller) {
        return show(
                caller,
                "notification/install",
                new InstallPage(addresses.publicUrl().orElse(null)));
    }

    /** A service worker governs only the paths below its own. */
    @GetMapping("/worker.js")
    @Allow(Allow.Who.ANYONE)
    ResponseEntity<ClassPathResource> serviceWorker() {
        return ResponseEntity.ok()
                .contentType(MediaType.valueOf("text/javascript;charset=utf-8"))
                .body(new ClassPathResource("static/worker.js"));
    }

    private PreferencesPage preferencesOf(Caller caller) {
        String mailProblem = null;
        if (mail.server().isEmpty()) {
            mailProblem =
                    "No mail is sent until " + (caller.isOwner() ? "you set" : "the owner sets") + " up a mail server.";
        } else if (accounts.get(caller.userId()).email() == null) {
            mailProblem = "You get no mail until you give your address in Settings, under Account.";
        }
        return new PreferencesPage(
                Stream.of(Medium.values())
                        .filter(medium -> caller.isOwner() || medium != Medium.WEBHOOK)
                        .toList(),
                Stream.of(Topic.values())
                        .filter(topic -> caller.isOwner() || topic != Topic.INBOX)
                        .toList(),
                preferences.switchedOff(caller.userId()),
                mailProblem,
                devices.of(caller.userId()));
    }

    private ModelAndView show(Caller caller, String template, Record page) {
        return caller.isOwner() ? pages.show(template, page) : guestPages.show(template, page);
    }
}
