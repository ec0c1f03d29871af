package dev.sagan.reviews;

import dev.sagan.platform.Coded;
import dev.sagan.timeline.Marker;
import java.util.List;

/** What a review is of. */
public enum Subject implements Coded {
    PLAN,
    CONSISTENCY,
    CODE,
    INTERPRETATION;

    public List<Lens> lenses() {
        return switch (this) {
            case PLAN -> List.of(Lens.METHODOLOGY, Lens.STATISTICS, Lens.ALTERNATIVES);
            case CONSISTENCY -> List.of(Lens.CONSISTENCY);
            case CODE -> List.of(Lens.CODE);
            case INTERPRETATION -> List.of(Lens.INTERPRETATION);
        };
    }

    public String title() {
        return switch (this) {
            case PLAN -> "Critique";
            case CONSISTENCY -> "Consistency check";
            case CODE -> "Code review";
            case INTERPRETATION -> "Review of the write-up";
        };
    }

    Marker marker() {
        return switch (this) {
            case PLAN -> Marker.PLAN_VERIFY;
            case CONSISTENCY -> Marker.CONSISTENCY;
            case CODE -> Marker.CODE_REVIEW;
            case INTERPRETATION -> Marker.INTERP_CRITIQUE;
        };
    }
}
