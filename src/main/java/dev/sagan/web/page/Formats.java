package dev.sagan.web.page;

import static java.util.stream.Collectors.joining;

import dev.sagan.agents.AgentRun;
import dev.sagan.platform.Amounts;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Values as the pages write them. */
public final class Formats {
    private static final DateTimeFormatter UTC = DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);
    private static final List<String> SIZE_UNITS = List.of("kB", "MB", "GB", "TB");

    private Formats() {}

    /** "Plan pending" for {@code plan_pending}. */
    public static String words(String code) {
        String spaced = code.replace('_', ' ').replace('-', ' ');
        return spaced.isEmpty() ? spaced : spaced.substring(0, 1).toUpperCase(Locale.ROOT) + spaced.substring(1);
    }

    public static String size(long bytes) {
        if (bytes < 1000) {
            return bytes + " B";
        }
        int unit = Math.min((int) Math.log10((double) bytes) / 3, SIZE_UNITS.size());
        return String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(1000, unit), SIZE_UNITS.get(unit - 1));
    }

    /** {@code A=1, B=2}. */
    public static String assignments(Map<String, String> variables) {
        return variables.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .collect(joining(", "));
    }

    /** What a time says until the page's script puts it in the reader's zone. */
    public static String utc(Instant time) {
        return UTC.format(time);
    }

    public static String spent(AgentRun run) {
        return run.costUsd() == null ? "" : Amounts.dollars(run.costUsd());
    }

    public static String tokens(long count) {
        return String.format(Locale.ROOT, "%,d tokens", count);
    }
}
