package dev.sagan.web.search;

import dev.sagan.search.Found;
import dev.sagan.search.Outcome;
import dev.sagan.web.page.Formats;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.State;

/** How a record that was found is drawn. */
public final class Looks {
    private Looks() {}

    public static Icon icon(Found found) {
        return switch (found.kind().code()) {
            case "belief" -> Icon.BELIEFS;
            case "todo" -> Icon.CHECK;
            case "clean_result", "metric_run", "published_artifact" -> Icon.RESULTS;
            case "project", "project_narrative" -> Icon.FOLDER;
            case "idea_card", "idea_session" -> Icon.BULB;
            case "daily_log_entry", "weekly_digest" -> Icon.JOURNAL;
            case "chat", "agent_run" -> Icon.CHAT;
            default -> Icon.DOT;
        };
    }

    public static State state(Found found) {
        Outcome outcome = found.outcome();
        if (outcome == null) {
            return State.plain(Icon.DOT, Formats.words(found.standing()));
        }
        Icon icon = switch (outcome) {
            case SUPPORTED -> Icon.OK;
            case MIXED -> Icon.UNSURE;
            case NOTHING -> Icon.NO;
            case UNINTERPRETABLE -> Icon.ABSENT;
            case RETRACTED -> Icon.WARN;
        };
        return State.notice(icon, outcome.label());
    }
}
