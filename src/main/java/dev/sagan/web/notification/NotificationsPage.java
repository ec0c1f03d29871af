package dev.sagan.web.notification;

import dev.sagan.notifications.Notification;
import dev.sagan.notifications.NotificationKind;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.State;

public record NotificationsPage(Paged<Notification> rows) {
    public static State state(Notification notification) {
        if (notification.settledAt() != null) {
            return State.plain(Icon.OK, "Settled");
        }
        if (notification.kind() == NotificationKind.INBOX) {
            return State.yourTurn(Icon.TURN, "Waits for you");
        }
        return notification.readAt() == null ? State.notice(Icon.DOT, "Unread") : State.plain(Icon.CHECK, "Read");
    }
}
