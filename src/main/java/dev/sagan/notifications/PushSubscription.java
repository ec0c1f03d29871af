package dev.sagan.notifications;

/** What a browser's {@code PushSubscription.toJSON()} gives. The endpoint is a credential. */
public record PushSubscription(String endpoint, String p256dh, String auth) {
    @Override
    public String toString() {
        return "PushSubscription[hidden]";
    }
}
