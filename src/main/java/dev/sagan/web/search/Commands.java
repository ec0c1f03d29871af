package dev.sagan.web.search;

import dev.sagan.web.page.Area;
import dev.sagan.web.page.Icon;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What the search box offers besides records. A command leads to a page or form, so a slip of the hand changes nothing. */
public final class Commands {
    private static final List<Choice> OTHERS = List.of(
            command(Icon.PLUS, "New idea", "/ideas/new", "c"),
            command(Icon.PLUS, "New task", "/tasks/new", "t"),
            command(Icon.PLUS, "New belief", "/beliefs/new", ""),
            command(Icon.BELIEFS, "Proposed links", "/insights", ""),
            command(Icon.CHAT, "Chat", "/chat", "g c"),
            command(Icon.RUN, "Run a plan", "/plans/new", ""),
            command(Icon.JOURNAL, "Weekly digests", "/digests", ""),
            command(Icon.JOURNAL, "Trail", "/log", ""),
            command(Icon.RUN, "Scheduled jobs", "/schedules", ""),
            command(Icon.SETTINGS, "Time zone", "/schedules#settings", ""),
            command(Icon.LIBRARY, "Add a paper, or import BibTeX", "/library/add", ""),
            command(Icon.LIBRARY, "Sources of papers", "/library/sources", ""),
            command(Icon.RESULTS, "Metrics", "/metrics", ""),
            command(Icon.PLUS, "New project", "/projects/new", ""),
            command(Icon.SETTINGS, "Project settings", "/settings/projects", ""),
            command(Icon.OK, "Health", "/admin/health", ""),
            command(Icon.BELL, "Install the app, or turn on push", "/install", ""),
            command(Icon.LOCK, "API tokens", "/settings/tokens", ""));

    private Commands() {}

    /** Those that have keys. */
    public static List<Choice> shortcuts() {
        return all().filter(command -> !command.note().isEmpty()).toList();
    }

    static List<Choice> matching(String query) {
        String wanted = query.strip().toLowerCase(Locale.ROOT);
        return all().filter(command -> command.label().toLowerCase(Locale.ROOT).contains(wanted))
                .toList();
    }

    private static Stream<Choice> all() {
        return Stream.concat(
                Arrays.stream(Area.values()).map(area -> command(area.icon(), area.label(), area.href(), area.keys())),
                OTHERS.stream());
    }

    private static Choice command(Icon icon, String label, String href, String keys) {
        return new Choice(icon, label, href, keys);
    }
}
