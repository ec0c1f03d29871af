package dev.sagan.web.journal;

import dev.sagan.journal.Digest;
import dev.sagan.results.CleanResult;
import dev.sagan.web.discussion.Discussion;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.State;
import java.util.List;

/** {@code drafting} says that an agent may still replace its text. */
public record DigestPage(
        Digest digest,
        boolean out,
        boolean drafting,
        List<String> sentTo,
        List<CleanResult> retracted,
        Discussion discussion) {
    public static State state(boolean out) {
        return out ? State.plain(Icon.OK, "Shared") : State.plain(Icon.LOCK, "Only you");
    }
}
