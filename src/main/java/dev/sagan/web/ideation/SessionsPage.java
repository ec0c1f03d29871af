package dev.sagan.web.ideation;

import dev.sagan.ideation.IdeaSession;
import dev.sagan.inbox.Label;
import dev.sagan.timeline.Entity;
import dev.sagan.web.page.Formats;
import dev.sagan.web.page.Paged;
import java.util.List;

/** {@code starts} are recent records from which a session can begin. */
public record SessionsPage(Paged<Row> rows, List<Label> starts) {
    public record Row(IdeaSession session, long open, long promoted) {}

    public static String noun(Entity source) {
        return switch (source.kind()) {
            case CLEAN_RESULT -> "Result";
            case LIT_ITEM -> "Paper";
            default -> Formats.words(source.kind().code());
        };
    }
}
