package dev.sagan.writeups;

import dev.sagan.evidence.RowSearch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is written between a pair of double braces. */
public sealed interface Placeholder {
    /** {@code H1[model=small, OJ].mean}: {@code name} is all that comes before the brackets, and {@code field} all after their dot. */
    record Named(String name, List<Selector> selectors, String field, NumberFormat format) implements Placeholder {}

    /** {@code results.csv[arm=a]:accuracy}. */
    record FileField(String path, List<Selector> selectors, String column, NumberFormat format)
            implements Placeholder {}

    /** {@code sample answers.jsonl[arm=a]:prompt,answer}. With no columns, it shows them all. */
    record Sample(String path, List<Selector> selectors, List<String> columns) implements Placeholder {}

    record Figure(String arguments) implements Placeholder {}

    /** {@code column=value}, or a value alone. */
    record Selector(@Nullable String column, String value) {
        public boolean picks(String name, String level) {
            return (column == null || isOn(name)) && RowSearch.isSameLevel(value, level);
        }

        public boolean isOn(String name) {
            return column != null && RowSearch.isSameColumn(column, name);
        }

        @Override
        public String toString() {
            return column == null ? value : column + "=" + value;
        }
    }
}
