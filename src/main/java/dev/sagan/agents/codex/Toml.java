package dev.sagan.agents.codex;

import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Json;
import java.util.List;
import java.util.Map;

/** Writes values for Codex's settings. */
final class Toml {
    private Toml() {}

    /** A JSON string is a TOML string, but for the one control character that JSON leaves bare. */
    static String string(String text) {
        return Json.MAPPER.writeValueAsString(text).replace("\177", "\\u007F");
    }

    static String array(List<String> texts) {
        return texts.stream().map(Toml::string).collect(joining(", ", "[", "]"));
    }

    static String table(Map<String, String> texts) {
        return texts.entrySet().stream()
                .map(entry -> string(entry.getKey()) + " = " + string(entry.getValue()))
                .collect(joining(", ", "{", "}"));
    }
}
