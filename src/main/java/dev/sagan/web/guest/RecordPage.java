package dev.sagan.web.guest;

import dev.sagan.sharing.GuestView;
import dev.sagan.timeline.Entity;
import dev.sagan.web.page.LinkedPage;
import dev.sagan.web.page.Paged;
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
}
