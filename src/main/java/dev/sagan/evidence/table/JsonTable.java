package dev.sagan.evidence.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Follows a pointer into each JSON document, and reads what it finds there as rows. */
final class JsonTable {
    private static final String BARE_VALUE = "value";
    private static final int DEEPEST_COLUMN = 32;
    private static final int MOST_KEYS_LISTED = 20;

    private final String pointerKey;
    private final List<String> pointer;
    private final Columns columns;
    private final Consumer<Row> rows;
    private final List<Map.Entry<String, String>> captures = new ArrayList<>();
    private final Set<String> keysAtDeadEnd = new LinkedHashSet<>();
    private int furthestStep;

    JsonTable(RowPointer pointer, Columns columns, Consumer<Row> rows) {
        this.pointerKey = pointer.key();
        this.pointer = pointer.steps();
        this.columns = columns;
        this.rows = rows;
    }

    void read(JsonFile file) throws IOException {
        file.forEachDocument(parser -> follow(parser, 0));
        if (furthestStep < pointer.size()) {
            throw new DataException("`%s` finds nothing at /%s; %s"
                    .formatted(
                            pointerKey,
                            String.join("/", pointer.subList(0, furthestStep + 1)),
                            keysAtDeadEnd.isEmpty()
                                    ? "there are no keys there"
                                    : "the keys there are " + String.join(", ", keysAtDeadEnd)));
        }
    }

    private void follow(JsonParser parser, int step) {
        if (step > furthestStep) {
            furthestStep = step;
            keysAtDeadEnd.clear();
        }
        if (step < pointer.size()) {
            forEachChild(parser, key -> enter(parser, step, key));
        } else if (parser.currentToken() == JsonToken.START_ARRAY) {
            forEachChild(parser, index -> readRow(parser));
        } else {
            readRow(parser);
        }
    }

    private void enter(JsonParser parser, int step, String key) {
        String expected = pointer.get(step);
        Optional<String> capture = RowPointer.captureName(expected);
        if (capture.isPresent()) {
            columns.meet(capture.get());
            captures.add(Map.entry(capture.get(), key));
            follow(parser, step + 1);
            captures.removeLast();
        } else if (expected.equals(key)) {
            follow(parser, step + 1);
        } else {
            if (step == furthestStep && keysAtDeadEnd.size() < MOST_KEYS_LISTED) {
                keysAtDeadEnd.add(key);
            }
            parser.skipChildren();
        }
    }

    private void readRow(JsonParser parser) {
        int line = JsonFile.line(parser);
        List<String> names = new ArrayList<>();
        List<Cell> values = new ArrayList<>();
        if (parser.currentToken().isStructStart()) {
            forEachChild(parser, key -> flatten(parser, key, 1, names, values));
        } else {
            flatten(parser, BARE_VALUE, 1, names, values);
        }
        try {
            Map<String, Cell> cells = new HashMap<>();
            columns.positionsIn(names).forEach((name, position) -> cells.put(name, values.get(position)));
            rows.accept(new Row(line, cells, List.copyOf(captures), null));
        } catch (DataException e) {
            throw e.atLine(line);
        }
    }

    /** Collects the wanted values at and under the current one, each named by its dotted path. */
    private void flatten(JsonParser parser, String name, int depth, List<String> names, List<Cell> values) {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT && depth < DEEPEST_COLUMN) {
            forEachChild(parser, key -> flatten(parser, name + "." + key, depth + 1, names, values));
        } else if (token == JsonToken.START_ARRAY && columns.isWantedUnder(name)) {
            forEachChild(parser, index -> flatten(parser, name + "." + index, depth + 1, names, values));
        } else if (token.isStructStart()) {
            if (columns.meet(name) && columns.isNeeded(name)) {
                throw new DataException(
                                "'%s' holds a list, not one value; point `rows` at it, or name an item, as in %1$s.0"
                                        .formatted(name))
                        .atLine(JsonFile.line(parser));
            }
            parser.skipChildren();
        } else if (columns.meet(name)) {
            names.add(name);
            values.add(token == JsonToken.VALUE_NULL ? Cell.EMPTY : Cell.of(parser.getString()));
        }
    }

    /** Calls {@code reader} at each member of an object or array, with its key or index. A plain value has none. */
    private static void forEachChild(JsonParser parser, Consumer<String> reader) {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                parser.nextToken();
                reader.accept(key);
            }
        } else if (parser.currentToken() == JsonToken.START_ARRAY) {
            for (long index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
                reader.accept(Long.toString(index));
            }
        }
    }
}
