package dev.sagan.plans;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the comparisons that {@code expect} and {@code where} are written in. */
final class Conditions {
    private static final Pattern COMPARISON = Pattern.compile("(>=|<=|!=|==|>|<)\\s*(.*)");
    private static final Pattern BETWEEN = Pattern.compile("(?i)between\\s+(\\S+)\\s+and\\s+(\\S+)");
    private static final Pattern WITHIN = Pattern.compile("(?i)within\\s+(?:±\\s*)?(\\S+)");

    private Conditions() {}

    static Optional<Expectation> expectation(Value value) {
        return value.text()
                .flatMap(text -> parseExpectation(inAscii(text))
                        .map(expectation -> checked(expectation, value))
                        .orElseGet(() -> value.refuse("`expect` cannot be `" + text.strip()
                                + "`. Write one like \"> 0\", \">= 0.05\", \"< 0.1\", "
                                + "\"<= 0.1\", \"between -0.3 and -0.1\" or \"within 0.02\".")));
    }

    static Optional<Filter> filter(String column, Value value) {
        if (value.isList()) {
            List<String> values = value.levels();
            if (values.stream().anyMatch(text -> text.matches("[<>!]=?\\s+[-\\d.].*"))) {
                value.warning(
                        "The items of a list are matched as text, not read as comparisons. A column takes one comparison.");
            }
            return Optional.of(new Filter.OneOf(column, values));
        }
        return value.textOrEmpty().flatMap(text -> {
            Matcher parts = COMPARISON.matcher(inAscii(text));
            if (!parts.matches()) {
                return Optional.of(new Filter.OneOf(column, List.of(text)));
            }
            return comparison(column, parts.group(1), parts.group(2))
                    .or(() -> value.refuse("`" + text + "` is not a comparison with a number, such as \">= 3\". "
                            + "To match this very text, write it as a list: [\"" + text + "\"]."));
        });
    }

    private static Optional<Filter> comparison(String column, String symbol, String operand) {
        if (operand.isEmpty()) {
            return Optional.empty();
        }
        if (symbol.equals("==")) {
            return Optional.of(new Filter.OneOf(column, List.of(operand)));
        }
        Comparison comparison = Arrays.stream(Comparison.values())
                .filter(each -> each.symbol().equals(symbol))
                .findFirst()
                .orElseThrow();
        Optional<Double> bound = Value.parseNumber(operand);
        if (bound.isEmpty() && comparison == Comparison.NOT_EQUAL) {
            return Optional.of(new Filter.NoneOf(column, List.of(operand)));
        }
        return bound.map(number -> new Filter.Compared(column, comparison, number));
    }

    private static Optional<Expectation> parseExpectation(String text) {
        Matcher comparison = COMPARISON.matcher(text);
        if (comparison.matches() && text.matches("[<>].*")) {
            boolean inclusive = comparison.group(1).endsWith("=");
            return Value.parseNumber(comparison.group(2))
                    .map(bound -> text.startsWith(">")
                            ? new Expectation.Above(bound, inclusive)
                            : new Expectation.Below(bound, inclusive));
        }
        Matcher between = BETWEEN.matcher(text);
        if (between.matches()) {
            return Value.parseNumber(between.group(1))
                    .flatMap(
                            low -> Value.parseNumber(between.group(2)).map(high -> new Expectation.Between(low, high)));
        }
        Matcher within = WITHIN.matcher(text);
        return within.matches() ? Value.parseNumber(within.group(1)).map(Expectation.Within::new) : Optional.empty();
    }

    private static Optional<Expectation> checked(Expectation expectation, Value value) {
        if (expectation instanceof Expectation.Between between && between.low() >= between.high()) {
            return value.refuse("`" + between.describe() + "` is an empty range. Write the lower number first.");
        }
        if (expectation instanceof Expectation.Within within && within.margin() <= 0) {
            return value.refuse("`" + within.describe() + "` can never hold. Give a margin above 0.");
        }
        return Optional.of(expectation);
    }

    private static String inAscii(String text) {
        return text.strip().replaceFirst("^≥", ">=").replaceFirst("^≤", "<=").replaceFirst("^≠", "!=");
    }
}
