package dev.sagan.plans;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A claim that is sealed with the plan and judged from its outputs. Defaults are resolved.
 *
 * @param rows a JSON pointer to a file's rows, which may capture keys: {@code /models/{model}}
 * @param value the numeric or true/false column; for a reported number, its pointer
 * @param outOf the column of trials, when {@code value} counts successes
 * @param where filters that a row must all pass
 * @param pairingAllowed false when the plan says {@code paired: false}
 * @param minN the least number of units in the smallest arm
 * @param cells the planned values of columns, in written order
 * @param each one verdict is given per value of these columns
 * @param requires ids of earlier predictions that must be supported first
 */
public record Prediction(
        String id,
        String claim,
        OutputPattern data,
        @Nullable String rows,
        String value,
        @Nullable String outOf,
        List<Filter> where,
        Estimate estimate,
        Cluster cluster,
        boolean pairingAllowed,
        IntervalMethod interval,
        double level,
        Expectation expect,
        @Nullable Integer minN,
        Map<String, List<String>> cells,
        int maxMissing,
        List<String> each,
        List<String> requires) {

    public Prediction {
        where = List.copyOf(where);
        cells = Ordered.copyOf(cells);
        each = List.copyOf(each);
        requires = List.copyOf(requires);
    }

    /** Two one-sided tests at the plan's level amount to one interval at twice that level less one. A reported interval is as it is. */
    public double intervalLevel() {
        return expect instanceof Expectation.Within && !(estimate instanceof Estimate.Reported)
                ? BigDecimal.valueOf(level)
                        .multiply(BigDecimal.TWO)
                        .subtract(BigDecimal.ONE)
                        .doubleValue()
                : level;
    }
}
