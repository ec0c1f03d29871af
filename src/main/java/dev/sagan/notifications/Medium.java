package dev.sagan.notifications;

import dev.sagan.platform.Coded;
import java.time.Duration;

/** A way out of the app. The API calls it a channel. */
public enum Medium implements Coded {
    EMAIL("E-mail", Duration.ofMinutes(2)),
    PUSH("Push", Duration.ofSeconds(30)),
    /** Carries the owner's notifications only. */
    WEBHOOK("Webhook", Duration.ofSeconds(30));

    private final String label;
    private final Duration quiet;

    Medium(String label, Duration quiet) {
        this.label = label;
        this.quiet = quiet;
    }

    public String label() {
        return label;
    }

    /** After a message, what follows within this time leaves as one. */
    Duration quiet() {
        return quiet;
    }
}
