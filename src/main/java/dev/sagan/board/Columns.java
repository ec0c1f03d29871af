package dev.sagan.board;

import dev.sagan.experiments.Column;
import org.springframework.util.StringUtils;

public final class Columns {
    private Columns() {}

    /** These only ever grow, so they show their newest and have no order of the owner's. */
    public static boolean isClosed(Column column) {
        return column == Column.DONE || column == Column.ARCHIVED;
    }

    public static String title(Column column) {
        return column == Column.FOLLOWUPS_RUNNING
                ? "Follow-ups"
                : StringUtils.capitalize(column.code().replace('_', ' '));
    }
}
