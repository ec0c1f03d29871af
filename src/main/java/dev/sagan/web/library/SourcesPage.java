package dev.sagan.web.library;

import dev.sagan.literature.LibrarySettings;
import dev.sagan.literature.PaperSource;
import dev.sagan.schedules.Schedule;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.State;
import java.util.List;
import java.util.Map;

/** {@code typed} is a form that was refused. */
public record SourcesPage(
        List<PaperSource> sources, Schedule schedule, LibrarySettings.Values settings, Map<String, String> typed) {
    public String field(String name, String otherwise) {
        return typed.getOrDefault(name, otherwise);
    }

    public boolean isAboutSettings() {
        return typed.containsKey("privateHosts");
    }

    public boolean checksCited() {
        return isAboutSettings() ? typed.containsKey("checkCited") : settings.checkCited();
    }

    public boolean isReading() {
        return schedule.latest() != null && schedule.latest().completedAt() == null;
    }

    public static State state(PaperSource source) {
        if (!source.enabled()) {
            return State.plain(Icon.PAUSE, "Off");
        }
        if (source.latest() == null) {
            return State.plain(Icon.ABSENT, "Not read yet");
        }
        return switch (source.latest().status()) {
            case PENDING -> State.plain(Icon.RUN, "Reading");
            case READ -> State.plain(Icon.OK, "Read");
            case FAILED -> State.notice(Icon.NO, "Failed");
        };
    }
}
