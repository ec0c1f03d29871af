package dev.sagan.web.journal;

import dev.sagan.journal.Update;
import dev.sagan.platform.Texts;
import dev.sagan.sharing.GuestView;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.Prose;
import dev.sagan.web.page.State;
import dev.sagan.web.page.Usefulness;
import dev.sagan.web.result.ResultTitle;
import java.util.Optional;

/** An update, in the words that a guest may see. */
public record UpdateCard(Update update, GuestView view) {
    private static final int LONGEST_EXCERPT = 280;

    public boolean isResult() {
        return update.entity().kind() == EntityKind.CLEAN_RESULT;
    }

    public String title() {
        return ResultTitle.of(view.title()).claim();
    }

    /** Of its first part, which for something retracted says so. */
    public String excerpt() {
        String markdown =
                view.parts().isEmpty() ? "" : view.parts().getFirst().markdown().replaceAll("(?m)^#+ .*", "");
        return Texts.cut(Prose.plain(markdown), LONGEST_EXCERPT);
    }

    public Optional<State> state() {
        if (update.retracted()) {
            return Optional.of(State.notice(Icon.NO, isResult() ? "Retracted" : "Has a retracted result"));
        }
        if (!update.accepted()) {
            return Optional.of(State.notice(Icon.WARN, "Not accepted"));
        }
        return Optional.ofNullable(update.run()).flatMap(Usefulness::of);
    }
}
