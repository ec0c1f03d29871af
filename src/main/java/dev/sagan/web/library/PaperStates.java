package dev.sagan.web.library;

import static java.util.stream.Collectors.joining;

import dev.sagan.literature.CitedPaper;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.State;
import java.util.List;
import java.util.stream.Stream;

/** How papers' states are shown. */
public final class PaperStates {
    private PaperStates() {}

    public static State of(CitedPaper paper) {
        String word = paper.status().label();
        return switch (paper.status()) {
            case NOT_FOUND -> State.notice(Icon.NO, word);
            case OTHER_TITLE -> State.notice(Icon.WARN, word);
            case UNCHECKED -> State.plain(Icon.UNSURE, word);
            case PENDING -> State.plain(Icon.RUN, word);
            case FOUND -> State.plain(Icon.OK, word);
        };
    }

    /** "1 not found, 3 found". */
    public static String tally(List<CitedPaper> papers) {
        return Stream.of(CitedPaper.Status.values())
                .map(status -> papers.stream()
                                .filter(paper -> paper.status() == status)
                                .count() + " "
                        + switch (status) {
                            case NOT_FOUND -> "not found";
                            case OTHER_TITLE -> "with another paper's id";
                            case UNCHECKED -> "not checked";
                            case PENDING -> "being looked up";
                            case FOUND -> "found";
                        })
                .filter(part -> !part.startsWith("0 "))
                .collect(joining(", "));
    }
}
