package dev.sagan.web.overview;

import dev.sagan.experiments.Column;
import dev.sagan.experiments.Experiment;
import dev.sagan.inbox.Activity;
import dev.sagan.web.page.Formats;
import dev.sagan.web.page.State;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record BoardPage(List<Lane> lanes) {
    /** A column, with the newest of its {@code total} cards. */
    public record Lane(Column column, List<Card> cards, int total) {}

    public record Card(
            Experiment experiment, State state, @Nullable Activity activity) {}

    public int total() {
        return lanes.stream().mapToInt(Lane::total).sum();
    }

    public static String title(Column column) {
        return column == Column.FOLLOWUPS_RUNNING ? "Follow-ups" : Formats.words(column.code());
    }
}
