package dev.sagan.web.result;

import dev.sagan.results.CleanResult;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.State;

public record ResultsPage(Paged<Row> rows) {
    public record Row(CleanResult result, State state) {}
}
