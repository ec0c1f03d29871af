package dev.sagan.api;

import dev.sagan.access.Allow;
import dev.sagan.access.Caller;
import dev.sagan.api.NotificationJson.MarkRead;
import dev.sagan.api.NotificationJson.NotificationList;
import dev.sagan.api.NotificationJson.OnePreferences;
import dev.sagan.api.NotificationJson.PreferenceView;
import dev.sagan.notifications.NotificationFeed;
import dev.sagan.notifications.Preferences;
import dev.sagan.platform.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/notifications")
@Tag(name = "Notifications")
class NotificationsController {
    private final NotificationFeed feed;
    private final Preferences preferences;

    NotificationsController(NotificationFeed feed, Preferences preferences) {
        this.feed = feed;
        this.preferences = preferences;
    }

    @GetMapping
    @Allow(Allow.Who.SIGNED_IN)
    @Operation(summary = "List the caller's notifications, newest first")
    NotificationList listNotifications(
            @AuthenticationPrincipal Caller caller,
            @RequestParam(defaultValue = "false") boolean unread,
            @Valid @ParameterObject Page page) {
        return new NotificationList(feed.list(caller.userId(), unread, page.limitOr(50), page.start()));
    }

    @PatchMapping
    @Allow(Allow.Who.SIGNED_IN)
    @Operation(summary = "Mark one of the caller's notifications as read, or all")
    Ok markNotificationsRead(@AuthenticationPrincipal Caller caller, @RequestBody MarkRead body) {
        if (Boolean.TRUE.equals(body.markAllRead())) {
            feed.markAllRead(caller.userId());
        } else if (body.notificationId() != null) {
            feed.markRead(caller.userId(), body.notificationId());
        } else {
            throw Refusal.invalid("Give notificationId, or markAllRead: true.");
        }
        return Ok.DONE;
    }

    @GetMapping("/preferences")
    @Allow(Allow.Who.SIGNED_IN)
    @Operation(summary = "What the caller is sent, on each channel")
    OnePreferences getNotificationPreferences(@AuthenticationPrincipal Caller caller) {
        return new OnePreferences(PreferenceView.of(preferences.switchedOff(caller.userId())));
    }

    @PatchMapping("/preferences")
    @Allow(Allow.Who.SIGNED_IN)
    @Operation(summary = "Change what the caller is sent")
    OnePreferences setNotificationPreferences(
            @AuthenticationPrincipal Caller caller, @Valid @RequestBody PreferenceView body) {
        preferences.set(caller.userId(), body.changes());
        return getNotificationPreferences(caller);
    }
}
