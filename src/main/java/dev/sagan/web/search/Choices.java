package dev.sagan.web.search;

import dev.sagan.search.Hits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the search box lists. {@code problem} says why the query cannot be searched for. */
public record Choices(
        String query,
        List<Choice> commands,
        Hits found,
        @Nullable String problem) {
    public String pageHref() {
        return SearchPage.Form.of(query).href(1);
    }
}
