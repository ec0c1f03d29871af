package dev.sagan.tracking;

import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * Which runs or groups to list, in MLflow's terms.
 *
 * @param filter such as {@code metrics.loss < 0.5 and params.lr = '0.1'}; blank for all
 * @param orderBy such as {@code metrics.loss DESC}; ties go to the newest
 */
public record RunQuery(String filter, List<String> orderBy, View view, int limit, int offset) {
    public enum View {
        ACTIVE_ONLY,
        DELETED_ONLY,
        ALL;

        Condition of(Field<Boolean> deleted) {
            return this == ALL ? DSL.noCondition() : deleted.eq(this == DELETED_ONLY);
        }
    }

    public static RunQuery newest(String filter, int limit, int offset) {
        return new RunQuery(filter, List.of(), View.ACTIVE_ONLY, limit, offset);
    }
}
