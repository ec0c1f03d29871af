package dev.sagan.reviews;

import dev.sagan.agents.Role;
import dev.sagan.platform.Coded;
import dev.sagan.timeline.Marker;
import java.util.List;

/** What a review is of. */
public enum Subject implements Coded {
    PLAN,
    CONSISTENCY,
    CODE,
    INTERPRETATION,
    CLEAN_RESULT;

    /** The plan of a change or a survey, and the change itself, have one lens each. */
    List<Lens> lenses(Role author) {
        return switch (this) {
            case PLAN ->
                author == Role.WORK_PLANNER
                        ? List.of(Lens.SOUNDNESS)
                        : List.of(Lens.METHODOLOGY, Lens.STATISTICS, Lens.ALTERNATIVES);
            case CONSISTENCY -> List.of(Lens.CONSISTENCY);
            case CODE -> List.of(author == Role.ENGINEER ? Lens.CHANGE : Lens.CODE);
            case INTERPRETATION -> List.of(Lens.INTERPRETATION);
            case CLEAN_RESULT -> List.of(Lens.CLEAN_RESULT);
        };
    }

    public String title() {
        return switch (this) {
            case PLAN -> "Critique";
            case CONSISTENCY -> "Consistency check";
            case CODE -> "Code review";
            case INTERPRETATION -> "Review of the write-up";
            case CLEAN_RESULT -> "Review of the clean result";
        };
    }

    Marker marker() {
        return switch (this) {
            case PLAN -> Marker.PLAN_VERIFY;
            case CONSISTENCY -> Marker.CONSISTENCY;
            case CODE -> Marker.CODE_REVIEW;
            case INTERPRETATION -> Marker.INTERP_CRITIQUE;
            case CLEAN_RESULT -> Marker.CLEAN_RESULT_CRITIQUE;
        };
    }
}
