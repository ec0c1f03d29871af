package dev.sagan.web.guest;

import dev.sagan.sharing.GuestView;
import dev.sagan.timeline.Entity;
import dev.sagan.web.markup.MathProse;
import dev.sagan.web.page.LinkedPage;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.Prose;
import gg.jte.Content;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code result} is there for a clean result, and is shown in place of the view's parts. */
public record RecordPage(GuestView view, @Nullable Content result, Paged<GuestView> within) implements LinkedPage {

    @Override
    public Entity subject() {
        return view.entity();
    }

    /** For a share link, which leads to nothing else. */
    static RecordPage alone(GuestView view, @Nullable Content result) {
        return new RecordPage(view, result, new Paged<>(List.of(), "", 1, false));
    }

    /** As the owner's page of the record sets it. */
    public Content prose(GuestView.Part part, boolean signedIn) {
        String markdown = part.markdown();
        return switch (view.entity().kind()) {
            case PROJECT, PROJECT_NARRATIVE, BELIEF -> signedIn ? MathProse.linked(markdown) : MathProse.of(markdown);
            default -> signedIn ? Prose.linked(markdown) : Prose.of(markdown);
        };
    }
}
