package dev.sagan.plans;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * A value in a block. Asking for it as a type that it does not have reports an error and gives nothing, so readers can go on.
 *
 * @param subject how a message names it
 * @param line the line of its key, if it has one
 */
record Value(Node node, String subject, int line, Source source) {
    static final String HARD_SPACES = "\u00A0\u2007\u202F";
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

    /** A block as written, by code point, which is how the parser counts. */
    record Source(List<Integer> codePoints, int firstLine, Problems problems) {
        int lineOf(Node node) {
            return firstLine + node.getStartMark().map(Mark::getLine).orElse(0);
        }
    }

    static Optional<Double> parseNumber(String text) {
        return Optional.of(text.strip().replace('−', '-'))
                .filter(NUMBER.asMatchPredicate())
                .map(Double::valueOf)
                .filter(Double::isFinite);
    }

    void error(String message) {
        source.problems().error(line, message);
    }

    void warning(String message) {
        source.problems().warning(line, message);
    }

    <T> Optional<T> refuse(String message) {
        error(message);
        return Optional.empty();
    }

    boolean isList() {
        return node instanceof SequenceNode;
    }

    boolean isMap() {
        return node instanceof MappingNode;
    }

    boolean isUnquoted() {
        return node instanceof ScalarNode scalar
                && (scalar.isPlain() || scalar.getScalarStyle() == ScalarStyle.JSON_SCALAR_STYLE);
    }

    boolean isNull() {
        return isUnquoted() && Set.of("null", "~").contains(written());
    }

    /** The value's own characters in the plan, quotes included. */
    String written() {
        return characters(source.codePoints().subList(index(node.getStartMark()), index(node.getEndMark())).stream());
    }

    String restOfLine() {
        List<Integer> all = source.codePoints();
        return characters(
                all.subList(index(node.getEndMark()), all.size()).stream().takeWhile(character -> character != '\n'));
    }

    /** The text of a scalar, whatever type YAML would give it. It is empty only if written as {@code ""}. */
    Optional<String> textOrEmpty() {
        if (!(node instanceof ScalarNode scalar)) {
            return refuse(subject + " must be a single value, not a " + (isList() ? "list" : "map")
                    + ". If this is text, quote it.");
        }
        String text = scalar.getValue();
        if (written().startsWith("!") && !written().startsWith("!!")) {
            return refuse("YAML reads a bare `!` as a tag. Put the value in quotes: \"" + written() + "\".");
        }
        if (text.isEmpty() && scalar.getScalarStyle() == ScalarStyle.FOLDED) {
            return refuse("YAML reads a bare `>` as the start of folded text. Put it in quotes: \""
                    + written().strip() + "\".");
        }
        if (text.isEmpty() && isUnquoted()) {
            return refuse(subject + " has no value. Give it one or remove it.");
        }
        if (text.indexOf('\0') >= 0) {
            return refuse(subject + " holds a NUL character. Remove it.");
        }
        if (isUnquoted() && text.matches("[“‘][^”’]*")) {
            return refuse(subject + " opens a curly quote that YAML does not know. Use straight quotes.");
        }
        return Optional.of(isUnquoted() ? text.replaceFirst("^[“”]([^“”]*)[“”]$|^[‘’]([^‘’]*)[‘’]$", "$1$2") : text);
    }

    Optional<String> text() {
        return textOrEmpty()
                .flatMap(text -> text.isBlank() ? refuse(subject + " is empty. Give it a value.") : Optional.of(text));
    }

    Optional<String> oneOf(List<String> choices) {
        return text().flatMap(text -> choices.stream()
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .or(() -> refuse(subject + " cannot be `" + text + "`. " + Spelling.advice(text, choices))));
    }

    Optional<Boolean> flag() {
        return oneOf(List.of("true", "false")).map(Boolean::valueOf);
    }

    /** @param requirement completes "must be" */
    Optional<Double> number(Predicate<Double> allowed, String requirement) {
        return text().flatMap(text -> parseNumber(text)
                .filter(allowed)
                .or(() -> refuse(subject + " must be " + requirement + ", not `" + text + "`.")));
    }

    Optional<Integer> wholeNumber(int least) {
        return number(
                        number -> number >= least && number <= 1e9 && number == Math.rint(number),
                        "a whole number, " + least + " or more")
                .map(Double::intValue);
    }

    Optional<OutputPattern> pattern() {
        try {
            return text().map(OutputPattern::of);
        } catch (IllegalArgumentException e) {
            return refuse(String.valueOf(e.getMessage()));
        }
    }

    /** The items of a list. Anything else stands for a list of itself. */
    List<Value> items() {
        if (node instanceof SequenceNode list) {
            String itemSubject = subject.startsWith("`") ? "An item of " + subject : subject;
            return list.getValue().stream()
                    .map(item -> new Value(item, itemSubject, source.lineOf(item), source))
                    .toList();
        }
        if (isUnquoted() && written().contains(", ")) {
            warning(subject + " is read as one value. For several, write [" + written() + "].");
        }
        return List.of(this);
    }

    /** A list of distinct names. */
    List<String> names() {
        return distinct(Value::text);
    }

    /** A list of distinct values, with at least one. */
    List<String> levels() {
        if (isList() && items().isEmpty()) {
            error(subject + " is an empty list. Give it at least one value.");
        }
        return distinct(Value::textOrEmpty);
    }

    private List<String> distinct(Function<Value, Optional<String>> read) {
        Set<String> texts = new LinkedHashSet<>();
        for (Value item : items()) {
            read.apply(item)
                    .filter(text -> !texts.add(text))
                    .ifPresent(text -> item.error(subject + " lists `" + text + "` twice. Remove one."));
        }
        return List.copyOf(texts);
    }

    /** The entries of a map, in written order. */
    Map<String, Value> entries(String example) {
        Map<String, Value> entries = new LinkedHashMap<>();
        if (!(node instanceof MappingNode map)) {
            error(subject + " must be a map of keys to values, such as `" + example + "`.");
            return entries;
        }
        for (NodeTuple entry : map.getValue()) {
            Value key = new Value(entry.getKeyNode(), "A key", source.lineOf(entry.getKeyNode()), source);
            key.text().ifPresent(name -> {
                Value first =
                        entries.putIfAbsent(name, new Value(entry.getValueNode(), "`" + name + "`", key.line, source));
                if (first != null) {
                    key.error(
                            "Duplicate key `" + name + "`: it is already given on line " + first.line + ". Keep one.");
                }
            });
        }
        return entries;
    }

    private static int index(Optional<Mark> mark) {
        return mark.map(Mark::getIndex).orElse(0);
    }

    private static String characters(Stream<Integer> codePoints) {
        return codePoints
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
