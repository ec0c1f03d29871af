package dev.sagan.web.result;

import dev.sagan.inbox.Label;
import dev.sagan.results.CleanResult;
import java.util.List;

/** Retracts a result or, if it is retracted, undoes that. */
public record RetractionPage(CleanResult result, List<Citing> citedBy, String reason) {
    public record Citing(Label label, String how) {}
}
