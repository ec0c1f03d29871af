package dev.sagan.results;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One kind of record that can rest on a result. Every bean of this type is asked, so a new kind only has to add one. */
public interface CitationSource {
    /** Looks at the one record that is named by {@code only}, or else at all of them. */
    List<Citation> citing(Cited cited, @Nullable UUID only);
}
