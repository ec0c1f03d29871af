package dev.sagan.evidence.table;

import static dev.sagan.evidence.table.Numerals.DECIMAL_COMMA;
import static dev.sagan.evidence.table.Numerals.DECIMAL_POINT;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a table's unmistakable numbers (0,5 or 12.75) say about its doubtful ones (1,234 or 1.234). */
final class DecimalMarks {
    private final Map<Integer, Set<Numerals>> byColumn = new HashMap<>();
    private final Set<Numerals> anywhere = EnumSet.noneOf(Numerals.class);

    void observe(List<String> cells) {
        for (int i = 0; i < cells.size(); i++) {
            int column = i;
            Numerals.shownBy(cells.get(column)).ifPresent(numerals -> {
                byColumn.computeIfAbsent(column, key -> EnumSet.noneOf(Numerals.class))
                        .add(numerals);
                anywhere.add(numerals);
            });
        }
    }

    Optional<Numerals> decide(int column, String number) {
        Set<Numerals> inColumn = byColumn.getOrDefault(column, Set.of());
        if (inColumn.size() == 1) {
            return inColumn.stream().findFirst();
        }
        if (number.contains(".")) {
            // A "1,2" in another column may be a list, which is too little to turn 1.234 into a thousand.
            return anywhere.contains(DECIMAL_COMMA) ? Optional.empty() : Optional.of(DECIMAL_POINT);
        }
        return anywhere.size() == 1 ? anywhere.stream().findFirst() : Optional.empty();
    }
}
