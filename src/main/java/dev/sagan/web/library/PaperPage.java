package dev.sagan.web.library;

import dev.sagan.literature.LitItem;
import dev.sagan.timeline.Entity;
import dev.sagan.web.discussion.Discussion;
import dev.sagan.web.page.LinkedPage;
import java.util.List;

public record PaperPage(LitItem item, Discussion discussion) implements LinkedPage {
    private static final int MOST_AUTHORS = 12;

    @Override
    public Entity subject() {
        return item.entity();
    }

    public String authors() {
        List<String> all = item.reference().authors();
        return all.size() <= MOST_AUTHORS
                ? String.join(", ", all)
                : String.join(", ", all.subList(0, MOST_AUTHORS - 2)) + " and " + (all.size() - MOST_AUTHORS + 2)
                        + " others";
    }
}
