package dev.sagan.evidence;

import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;

/** Small pieces of the sentences in reasons and captions. */
final class Words {
    static final int MOST_LISTED = 30;

    private Words() {}

    static String list(Collection<?> items) {
        String listed = items.stream().limit(MOST_LISTED).map(String::valueOf).collect(Collectors.joining(", "));
        return items.size() > MOST_LISTED ? listed + " and more" : listed;
    }

    static String assignments(Map<String, ?> columns) {
        return columns.entrySet().stream()
                .map(column -> column.getKey() + "=" + column.getValue())
                .collect(Collectors.joining(", "));
    }

    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
