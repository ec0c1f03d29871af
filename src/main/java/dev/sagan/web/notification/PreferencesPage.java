package dev.sagan.web.notification;

import dev.sagan.notifications.Medium;
import dev.sagan.notifications.Preferences;
import dev.sagan.notifications.PushDevices;
import dev.sagan.notifications.Topic;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code mailProblem} says why the reader gets no mail, whatever they choose. */
public record PreferencesPage(
        List<Medium> media,
        List<Topic> topics,
        Set<Preferences.Switch> off,
        @Nullable String mailProblem,
        List<PushDevices.Device> devices) {

    public List<Preferences.Switch> switchesOf(Topic topic) {
        return media.stream()
                .map(medium -> new Preferences.Switch(medium, topic))
                .toList();
    }
}
