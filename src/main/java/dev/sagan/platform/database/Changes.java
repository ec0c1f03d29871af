package dev.sagan.platform.database;

import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Tells open pages and streams that a record changed, so that they read it again. */
@Component
public class Changes {
    /** Ends a subscription. */
    public interface Subscription extends AutoCloseable {
        @Override
        void close();
    }

    private record Subscriber(Predicate<UUID> interest, Runnable action) {}

    private final Notifications notifications;
    private final List<Subscriber> subscribers = new CopyOnWriteArrayList<>();

    Changes(Notifications notifications) {
        this.notifications = notifications;
        notifications.listen(Notifications.Channel.SAGAN_CHANGES, this::deliver);
    }

    /** Takes effect when the caller's transaction commits. */
    public void announce(UUID recordId) {
        notifications.send(Notifications.Channel.SAGAN_CHANGES, recordId.toString());
    }

    /** For news that any page may show, and that belongs to no record. */
    public void announceToAll() {
        notifications.send(Notifications.Channel.SAGAN_CHANGES, Notifications.MISSED);
    }

    /** The action must not block, and may be called when nothing changed. */
    public Subscription subscribe(Predicate<UUID> interest, Runnable action) {
        Subscriber subscriber = new Subscriber(interest, action);
        subscribers.add(subscriber);
        return () -> subscribers.remove(subscriber);
    }

    private void deliver(String message) {
        for (Subscriber subscriber : subscribers) {
            if (message.equals(Notifications.MISSED) || subscriber.interest().test(UUID.fromString(message))) {
                subscriber.action().run();
            }
        }
    }
}
