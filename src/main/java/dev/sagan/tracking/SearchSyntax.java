package dev.sagan.tracking;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jooq.Comparator;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.SortField;
import org.jooq.impl.DSL;

/** MLflow's search language: comparisons joined by AND, and orderings. Every key and value is bound, never pasted into SQL. */
final class SearchSyntax {
    /** What a name in a search stands for. */
    sealed interface Operand {}

    record Words(Field<String> field) implements Operand {}

    record Quantity(Field<Double> field) implements Operand {}

    private static final int LONGEST_FILTER = 20_000;
    private static final int MOST_TERMS = 50;
    private static final String QUOTED = "'[^']*+'|\"[^\"]*+\"";
    private static final String NAME = "\\s*+(?:(?<kind>\\w++)\\.)?(?<key>`[^`]++`|" + QUOTED + "|[\\w./:-]++)";
    private static final Pattern COMPARISON = pattern(NAME
            + "\\s*+(?:is\\s++(?<absence>(?:not\\s++)?null)"
            + "|(?<membership>(?:not\\s++)?in)\\s*+\\((?<list>(?:\\s*+(?:" + QUOTED + ")\\s*+,?)++)\\s*+\\)"
            + "|(?<operator>[<>!]=|[=<>]|i?like)\\s*+(?:(?<text>" + QUOTED
            + ")|(?<number>[-+]?(?:[0-9]++\\.?[0-9]*+|\\.[0-9]++)(?:e[-+]?[0-9]++)?)))"
            + "\\s*+(?:and\\s++(?=\\S)|$)");
    private static final Pattern ORDERING = pattern(NAME + "(?:\\s++(?:asc|(?<descending>desc)))?\\s*+");
    private static final Pattern ITEM = Pattern.compile(QUOTED);

    private final BiFunction<String, String, Operand> names;

    /** {@code names} is given a kind, such as {@code params}, and a key. A name with no kind is of {@code attributes}. */
    SearchSyntax(BiFunction<String, String, Operand> names) {
        this.names = names;
    }

    Condition filter(String given) {
        String filter = Texts.storable(given).strip();
        List<Condition> terms = new ArrayList<>();
        Matcher term = COMPARISON.matcher(filter);
        for (int at = 0; at < filter.length(); at = term.end()) {
            if (filter.length() > LONGEST_FILTER || terms.size() == MOST_TERMS) {
                throw Refusal.invalid(
                        "A filter can have " + MOST_TERMS + " comparisons and " + LONGEST_FILTER + " characters.");
            }
            if (!term.region(at, filter.length()).lookingAt()) {
                throw Refusal.invalid("The filter cannot be read from \"" + Texts.cut(filter.substring(at), 80)
                        + "\". Join comparisons with AND, as in: metrics.loss < 0.5 and params.lr = '0.1'");
            }
            terms.add(condition(term));
        }
        return DSL.and(terms);
    }

    /** Missing values and NaN come last, whichever the direction. */
    List<SortField<?>> order(List<String> orderings) {
        if (orderings.size() > MOST_TERMS) {
            throw Refusal.invalid("Order by at most " + MOST_TERMS + " things.");
        }
        List<SortField<?>> order = new ArrayList<>();
        for (String ordering : orderings) {
            Matcher term = ORDERING.matcher(Texts.storable(ordering));
            if (!term.matches()) {
                throw Refusal.invalid(
                        "Cannot order by \"" + Texts.cut(ordering, 80) + "\". Write it as in: metrics.loss DESC");
            }
            Field<?> field = switch (operand(term)) {
                case Words words -> words.field();
                case Quantity quantity -> withoutNaN(quantity);
            };
            order.add((term.group("descending") == null ? field.asc() : field.desc()).nullsLast());
        }
        return order;
    }

    private Condition condition(Matcher term) {
        return switch (operand(term)) {
            case Words words -> compare(words.field(), term);
            case Quantity quantity -> compare(quantity, term);
        };
    }

    private static Condition compare(Field<String> field, Matcher term) {
        if (term.group("absence") != null) {
            return term.group("absence").equalsIgnoreCase("null") ? field.isNull() : field.isNotNull();
        }
        if (term.group("membership") != null) {
            List<String> items = ITEM.matcher(term.group("list"))
                    .results()
                    .map(item -> unquote(item.group()))
                    .toList();
            return term.group("membership").equalsIgnoreCase("in") ? field.in(items) : field.notIn(items);
        }
        if (term.group("text") == null) {
            throw Refusal.invalid(
                    term.group("key") + " is text. Put its value in quotes: '" + term.group("number") + "'");
        }
        String text = unquote(term.group("text"));
        // A lone backslash at the end of a pattern would be PostgreSQL's error, not the filter's.
        String pattern = text.replaceFirst("(?<!\\\\)((?:\\\\\\\\)*+)\\\\$", "$1\\\\\\\\");
        return switch (term.group("operator").toLowerCase(Locale.ROOT)) {
            case "=" -> field.eq(text);
            case "!=" -> field.ne(text);
            case "like" -> field.like(pattern);
            case "ilike" -> field.likeIgnoreCase(pattern);
            default -> throw Refusal.invalid(term.group("key") + " is text. Compare it with =, !=, LIKE, ILIKE or IN.");
        };
    }

    private static Condition compare(Quantity quantity, Matcher term) {
        Comparator comparator = switch (term.group("number") == null ? "" : term.group("operator")) {
            case "=" -> Comparator.EQUALS;
            case "!=" -> Comparator.NOT_EQUALS;
            case "<" -> Comparator.LESS;
            case "<=" -> Comparator.LESS_OR_EQUAL;
            case ">" -> Comparator.GREATER;
            case ">=" -> Comparator.GREATER_OR_EQUAL;
            default ->
                throw Refusal.invalid(
                        term.group("key") + " is a number. Compare it with one, by =, !=, <, <=, > or >=.");
        };
        Field<Double> field = comparator == Comparator.NOT_EQUALS ? quantity.field() : withoutNaN(quantity);
        return field.compare(comparator, Double.valueOf(term.group("number")));
    }

    // To PostgreSQL, NaN is greater than every number.
    private static Field<Double> withoutNaN(Quantity quantity) {
        return DSL.nullif(quantity.field(), Double.NaN);
    }

    private Operand operand(Matcher term) {
        String kind =
                term.group("kind") == null ? "attributes" : term.group("kind").toLowerCase(Locale.ROOT);
        return names.apply(
                switch (kind) {
                    case "metric" -> "metrics";
                    case "param", "parameter", "parameters" -> "params";
                    case "tag" -> "tags";
                    case "attribute", "attr", "run" -> "attributes";
                    default -> kind;
                },
                unquote(term.group("key")));
    }

    private static String unquote(String text) {
        return "`'\"".indexOf(text.charAt(0)) < 0 ? text : text.substring(1, text.length() - 1);
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS);
    }
}
