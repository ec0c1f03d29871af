package dev.sagan.tracking;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.platform.Json;
import dev.sagan.platform.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ObjectNode;

/** Reads one piece of a metrics file. Where the pieces are cut makes no difference to what is read. */
final class MetricLines {
    static final int LONGEST_LINE_BYTES = 1 << 20;
    private static final int MOST_PROBLEMS = 5;
    private static final ObjectReader JSON = Json.MAPPER.reader().with(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS);
    private static final List<String> STEPS = List.of("step", "global_step", "_step");
    private static final List<String> TIMES = List.of("timestamp", "_timestamp");
    private static final List<String> NAMES = List.of("key", "name", "metric");
    private static final Pattern WHOLE = Pattern.compile("-?\\d{1,18}");
    // As seconds this is the year 5138, and as milliseconds 1973.
    private static final double FIRST_MILLISECONDS = 1e11;

    /** The points, by key, and where to go on from. */
    record Piece(Map<String, List<MetricPoint>> points, Bookmark next) {}

    private final Map<String, List<MetricPoint>> points = new LinkedHashMap<>();
    private final List<String> problems;
    private final Instant now;
    private long lines;
    private long badLines;

    private MetricLines(Bookmark from, Instant now) {
        this.problems = new ArrayList<>(from.problems());
        this.lines = from.lines();
        this.badLines = from.badLines();
        this.now = now;
    }

    /**
     * @param bytes from the bookmark on
     * @param isLast whether no more will ever come, so that a line needs no newline
     * @param now the time of a line that gives none
     */
    static Piece read(Bookmark from, byte[] bytes, boolean isLast, Instant now) {
        MetricLines reader = new MetricLines(from, now);
        boolean skipping = from.skipping();
        int start = 0;
        while (start < bytes.length) {
            int end = start;
            while (end < bytes.length && bytes[end] != '\n') {
                end++;
            }
            boolean unfinished = end == bytes.length;
            if (unfinished && !skipping && !isLast && end - start <= LONGEST_LINE_BYTES) {
                break;
            }
            if (!skipping) {
                reader.line(bytes, start, end - start);
            }
            skipping = unfinished;
            start = Math.min(end + 1, bytes.length);
        }
        return new Piece(
                reader.points,
                new Bookmark(from.offset() + start, reader.lines, skipping, reader.badLines, reader.problems));
    }

    private void line(byte[] bytes, int start, int length) {
        lines++;
        if (length > LONGEST_LINE_BYTES) {
            bad("is longer than 1 MiB");
            return;
        }
        String text = new String(bytes, start, length, UTF_8).replace("\uFEFF", "");
        try {
            if (text.isBlank()) {
                return;
            }
            if (JSON.readTree(text) instanceof ObjectNode object) {
                object(object);
            } else {
                bad("is not a JSON object");
            }
        } catch (JacksonException e) {
            bad("is not valid JSON");
        }
    }

    private void object(ObjectNode line) {
        JsonNode given = take(line, STEPS);
        if (given != null
                && !given.canConvertToLong()
                && !(given.isString() && WHOLE.matcher(given.stringValue()).matches())) {
            bad("has a step that is not a whole number");
            return;
        }
        long step = given == null ? lines - 1 : given.asLong();
        long time = time(take(line, TIMES));
        Map<String, Double> values = new LinkedHashMap<>();
        line.forEachEntry((key, value) -> flatten(key.equals("value") ? nameOfValue(line) : key, value, values));
        if (values.isEmpty()) {
            bad("has no number");
        } else if (values.keySet().removeIf(key -> !Pairs.isKey(key))) {
            bad("has a key that is not 1 to " + Pairs.LONGEST_KEY + " printable characters");
        }
        values.forEach((key, value) ->
                points.computeIfAbsent(key, unseen -> new ArrayList<>()).add(new MetricPoint(step, time, value)));
    }

    private long time(@Nullable JsonNode given) {
        if (given == null || !given.isNumber()) {
            return now.toEpochMilli();
        }
        double time = given.numberValue().doubleValue();
        return Math.round(time < FIRST_MILLISECONDS ? time * 1000 : time);
    }

    /** For lines such as {@code {"name": "loss", "value": 0.3}}. */
    private static String nameOfValue(ObjectNode line) {
        return NAMES.stream()
                .map(line::path)
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue)
                .findFirst()
                .orElse("value");
    }

    private static @Nullable JsonNode take(ObjectNode line, List<String> names) {
        return names.stream()
                .filter(line::hasNonNull)
                .findFirst()
                .map(line::remove)
                .orElse(null);
    }

    private static void flatten(String key, JsonNode value, Map<String, Double> values) {
        if (value.isObject()) {
            // One past the limit is enough to have it refused, and a long key is not copied for each of its children.
            String prefix = Texts.cut(key, Pairs.LONGEST_KEY + 1) + ".";
            value.forEachEntry((inner, child) -> flatten(prefix + inner, child, values));
        } else if (value.isNumber()) {
            values.put(key, value.numberValue().doubleValue());
        } else if (value.isBoolean()) {
            values.put(key, value.booleanValue() ? 1.0 : 0.0);
        } else if (value.isString()) {
            switch (value.stringValue().toLowerCase(Locale.ROOT)) {
                case "nan" -> values.put(key, Double.NaN);
                case "inf", "infinity" -> values.put(key, Double.POSITIVE_INFINITY);
                case "-inf", "-infinity" -> values.put(key, Double.NEGATIVE_INFINITY);
                default -> {}
            }
        }
    }

    // The line itself is not repeated, as it may hold a secret.
    private void bad(String why) {
        badLines++;
        if (problems.size() < MOST_PROBLEMS) {
            problems.add("Line " + lines + " " + why + ".");
        }
    }
}
