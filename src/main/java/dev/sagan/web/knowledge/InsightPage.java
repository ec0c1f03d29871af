package dev.sagan.web.knowledge;

import dev.sagan.inbox.Label;
import dev.sagan.knowledge.Insight;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.State;

/** A proposed link, with both of its records. */
public record InsightPage(Insight insight, End from, End to) {

    /** {@code claim} is what the record says beyond its title, and may be empty. */
    public record End(Label label, String project, String claim) {}

    public State state() {
        return switch (insight.status()) {
            case PROPOSED -> State.yourTurn(Icon.TURN, "Proposed");
            case ACCEPTED -> State.plain(Icon.OK, "Accepted");
            case DISMISSED -> State.plain(Icon.STOP, "Dismissed");
        };
    }

    public boolean waits() {
        return insight.status() == Insight.Status.PROPOSED;
    }
}
