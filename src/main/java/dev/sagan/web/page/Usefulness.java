package dev.sagan.web.page;

import dev.sagan.experiments.Run;
import java.util.Optional;

/** What the owner made of a run, as lists and headings show it. */
public final class Usefulness {
    private Usefulness() {}

    /** Empty until the run is promoted. */
    public static Optional<State> of(Run run) {
        return of(run.classification());
    }

    public static Optional<State> of(Run.Classification classification) {
        return switch (classification) {
            case USEFUL -> Optional.of(State.plain(Icon.OK, "Useful"));
            case NOT_USEFUL -> Optional.of(State.plain(Icon.NO, "Not useful"));
            case PENDING, ARCHIVED -> Optional.empty();
        };
    }
}
