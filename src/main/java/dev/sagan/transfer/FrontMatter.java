package dev.sagan.transfer;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** A {@code body.md}: any keys, then the text. */
record FrontMatter(Map<String, Object> keys, String body) {
    private static final Pattern BLOCK = Pattern.compile(
            "\\A\\s*---[ \\t]*\\n(.*?)^---[ \\t]*$\\n?", Pattern.DOTALL | Pattern.MULTILINE | Pattern.UNIX_LINES);
    private static final Set<String> USUAL = Set.of(
            "title", "kind", "tags", "created_at", "has_clean_result", "goal", "parent_id", "sagan_id", "relates_to");

    static FrontMatter parse(String file) {
        String text = Texts.storable(file).replaceAll("\\r\\n?", "\n");
        Matcher first = BLOCK.matcher(text);
        if (!first.find()) {
            throw new Unreadable("it must begin with front matter between two --- lines");
        }
        int firstLine = (int) text.substring(0, first.start(1)).lines().count() + 1;
        Map<String, Object> keys = keysIn(first.group(1), firstLine);
        String body = text.substring(first.end());
        Matcher second = BLOCK.matcher(body);
        if (second.find()) {
            Map<String, Object> more = secondBlock(second.group(1));
            if (!more.isEmpty()) {
                more.forEach(keys::putIfAbsent);
                body = body.substring(second.end());
            }
        }
        return new FrontMatter(keys, body);
    }

    /** Empty if the lines are only prose between two rules. */
    private static Map<String, Object> secondBlock(String yaml) {
        try {
            Map<String, Object> keys = keysIn(yaml, 1);
            boolean areKeys = keys.keySet().stream().anyMatch(USUAL::contains)
                    || keys.keySet().stream().allMatch(key -> key.matches("[a-z0-9_]+"));
            return areKeys ? keys : Map.of();
        } catch (Unreadable e) {
            return Map.of();
        }
    }

    private static Map<String, Object> keysIn(String yaml, int firstLine) {
        Object parsed;
        try {
            parsed = new Load(LoadSettings.builder().setSchema(new CoreSchema()).build()).loadFromString(yaml);
        } catch (MarkedYamlEngineException e) {
            throw new Unreadable(
                    firstLine + e.getProblemMark().map(Mark::getLine).orElse(0),
                    "its front matter is not YAML (" + e.getProblem() + ")");
        } catch (YamlEngineException e) {
            throw new Unreadable(firstLine, "its front matter is not YAML (" + e.getMessage() + ")");
        }
        if (!(requireNonNullElse(parsed, Map.of()) instanceof Map<?, ?> map)) {
            throw new Unreadable(firstLine, "its front matter must be lines of \"key: value\"");
        }
        Map<String, Object> keys = new LinkedHashMap<>();
        map.forEach((key, value) -> keys.put(String.valueOf(key), value));
        return keys;
    }

    /** Empty for a key that is missing. */
    String text(String key) {
        return Texts.storable(Objects.toString(keys.get(key), ""));
    }

    /** A YAML list, or names with commas between them. */
    List<String> list(String key) {
        List<?> items =
                keys.get(key) instanceof List<?> list ? list : List.of(text(key).split(",", -1));
        return items.stream()
                .map(item -> Texts.storable(Objects.toString(item, "")).strip())
                .filter(item -> !item.isEmpty())
                .toList();
    }

    String write() {
        var settings = DumpSettings.builder()
                .setSchema(new CoreSchema())
                .setDefaultFlowStyle(FlowStyle.BLOCK)
                .setSplitLines(false)
                .build();
        // Without a second block, a text that opens with front matter of its own would be read as more keys.
        String written = "---\n" + new Dump(settings).dumpToString(keys) + "---\n";
        return parse(written + body).body().equals(body) || !BLOCK.matcher(body).find()
                ? written + body
                : written + "---\nsagan_text_follows: true\n---\n" + body;
    }
}
