package dev.sagan.web.health;

import dev.sagan.health.HealthCheck;
import dev.sagan.notifications.Outbox;
import dev.sagan.notifications.SendState;
import dev.sagan.web.page.Formats;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.State;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

public record HealthPage(List<HealthCheck> checks, List<Outbox.Entry> deliveries) {
    public List<HealthCheck> problems() {
        return checks.stream()
                .filter(HealthCheck::needsAttention)
                .sorted(Comparator.comparing(HealthCheck::status).reversed())
                .toList();
    }

    /** What needs no attention, by section. */
    public Map<HealthCheck.Section, List<HealthCheck>> rest() {
        return checks.stream()
                .filter(check -> !check.needsAttention())
                .collect(Collectors.groupingBy(HealthCheck::section, TreeMap::new, Collectors.toList()));
    }

    public boolean hasRetries() {
        return deliveries.stream().anyMatch(entry -> entry.state() == SendState.PENDING && entry.error() != null);
    }

    public static State state(HealthCheck check) {
        return switch (check.status()) {
            case OK -> State.plain(Icon.OK, "Well");
            case UNCHECKED -> State.plain(Icon.ABSENT, "Not checked");
            case WARNING -> State.notice(Icon.WARN, "Warning");
            case FAILED -> State.notice(Icon.NO, "Failing");
        };
    }

    public static State state(Outbox.Entry entry) {
        return switch (entry.state()) {
            case SENT -> State.plain(Icon.OK, "Sent");
            case PENDING ->
                entry.error() == null ? State.plain(Icon.RUN, "Waiting") : State.notice(Icon.WARN, "Being retried");
            case FAILED -> State.notice(Icon.NO, "Failed");
            case WITHDRAWN, DISABLED, MISSING_CONFIG, NOT_REQUESTED ->
                State.plain(Icon.STOP, Formats.words(entry.state().code()));
        };
    }
}
