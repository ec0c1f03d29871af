package dev.sagan.tracking;

import dev.sagan.platform.Json;
import dev.sagan.platform.Redactor;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.util.Map;
import java.util.TreeMap;
import org.jooq.JSONB;
import tools.jackson.core.type.TypeReference;

/** Params and tags, and the limits on them and on metrics' keys, which are MLflow's. */
final class Pairs {
    static final int LONGEST_KEY = 250;
    static final int MOST_KEYS = 10_000;
    private static final int LONGEST_VALUE = 8000;

    private Pairs() {}

    static Map<String, String> read(JSONB column) {
        return Json.MAPPER.readValue(column.data(), new TypeReference<TreeMap<String, String>>() {});
    }

    static boolean isKey(String key) {
        return !key.isBlank() && key.length() <= LONGEST_KEY && key.codePoints().noneMatch(Pairs::isUnprintable);
    }

    private static boolean isUnprintable(int codePoint) {
        return Character.isISOControl(codePoint) || Character.getType(codePoint) == Character.SURROGATE;
    }

    static void requireKey(String key) {
        if (!isKey(key)) {
            throw Refusal.invalid("\"" + Texts.cut(key, 60) + "\" cannot be a key. Give 1 to " + LONGEST_KEY
                    + " printable characters.");
        }
    }

    /** Checked, and with no secret left in a value: loggers send whole configurations. */
    static Map<String, String> storable(Map<String, String> given, Redactor redactor) {
        Map<String, String> clean = new TreeMap<>();
        given.forEach((key, value) -> {
            requireKey(key);
            if (value.codePointCount(0, value.length()) > LONGEST_VALUE) {
                throw Refusal.invalid("The value of " + key + " has more than " + LONGEST_VALUE
                        + " characters. Log it as an artifact.");
            }
            clean.put(key, redactor.redact(Texts.storable(value)));
        });
        return clean;
    }

    static JSONB merge(JSONB stored, Map<String, String> added) {
        Map<String, String> all = read(stored);
        all.putAll(added);
        if (all.size() > MOST_KEYS) {
            throw Refusal.invalid(
                    "There can be " + MOST_KEYS + " params, and as many tags. Log the rest as an artifact.");
        }
        return Json.toColumn(all);
    }

    static JSONB without(JSONB stored, String key) {
        Map<String, String> all = read(stored);
        if (all.remove(key) == null) {
            throw Refusal.notFound("There is no tag " + key + " to delete.");
        }
        return Json.toColumn(all);
    }
}
