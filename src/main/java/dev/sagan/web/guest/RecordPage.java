package dev.sagan.web.guest;

import dev.sagan.sharing.GuestView;
import gg.jte.Content;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code result} is there for a clean result, and is shown in place of the view's parts. */
public record RecordPage(GuestView view, @Nullable Content result, List<GuestView> within) {}
