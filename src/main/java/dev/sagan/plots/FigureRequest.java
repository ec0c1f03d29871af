package dev.sagan.plots;

import static java.util.stream.Collectors.joining;

import dev.sagan.plans.Comparison;
import dev.sagan.plans.Filter;
import dev.sagan.plans.OutputPattern;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of a figure's placeholder, such as {@code curve file=log.csv x=step y=loss}.
 *
 * @param kind null for the plot that suits the prediction
 * @param predictions their ids
 */
public record FigureRequest(@Nullable Kind kind, List<String> predictions, Map<Option, String> options) {
    private static final Pattern ARGUMENT = Pattern.compile(
            "\\G[\\h\\v]*(?:([\\w-]+)\\h*=\\h*)?(?:[\"“]([^\"”]*)[\"”]|'([^']*)'|([^\\h\\v\"“'][^\\h\\v]*))");
    private static final Pattern CONDITION = Pattern.compile("\\s*([^!<>=]+?)\\s*(!=|>=|<=|==?|>|<)\\s*(.+?)\\s*");

    public enum Kind implements Coded {
        ARMS,
        EFFECTS,
        CURVE,
        SCATTER,
        HEATMAP,
        IMAGE
    }

    public enum Option implements Coded {
        FILE,
        UPLOAD,
        X,
        Y,
        VALUE,
        BY,
        WHERE,
        ROWS,
        LOG,
        TITLE,
        XLABEL,
        YLABEL
    }

    public FigureRequest {
        predictions = List.copyOf(predictions);
        options = Map.copyOf(options);
    }

    /** Like every method here, throws a {@link Refusal} that says what to write instead. */
    public static FigureRequest parse(String arguments) {
        List<String> words = new ArrayList<>();
        Map<Option, String> options = new EnumMap<>(Option.class);
        Matcher argument = ARGUMENT.matcher(arguments);
        int end = 0;
        while (argument.find()) {
            end = argument.end();
            String value = Stream.of(argument.group(2), argument.group(3), argument.group(4))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow();
            String key = argument.group(1);
            if (key == null && value.contains("=")) {
                throw refusal("`%s` lacks its value, or has a quote that is never closed.".formatted(value));
            } else if (key == null) {
                words.add(value);
            } else if (options.put(option(key), value) != null) {
                throw refusal("`%s` is given twice. Keep one.".formatted(key));
            }
        }
        if (!arguments.substring(end).isBlank()) {
            throw refusal("The quote in `%s` is never closed."
                    .formatted(arguments.substring(end).strip()));
        }
        Optional<Kind> kind = words.stream()
                .limit(1)
                .flatMap(word -> named(Kind.values(), word).stream())
                .findFirst();
        return new FigureRequest(kind.orElse(null), words.subList(kind.isPresent() ? 1 : 0, words.size()), options);
    }

    public Optional<String> find(Option option) {
        return Optional.ofNullable(options.get(option));
    }

    /** The title and the names of the axes, as far as the writer gave them. */
    public List<String> ownWords() {
        return Stream.of(Option.TITLE, Option.XLABEL, Option.YLABEL)
                .flatMap(option -> find(option).stream())
                .toList();
    }

    /** The files that it reads. Empty for a figure of predictions, or an uploaded one. */
    public Optional<OutputPattern> files() {
        try {
            return find(Option.FILE).map(OutputPattern::of);
        } catch (IllegalArgumentException e) {
            throw refusal(String.valueOf(e.getMessage()));
        }
    }

    /** Refuses what this figure would otherwise ignore. */
    public void allowOnly(String figure, Option... allowed) {
        Set<Option> known = EnumSet.of(Option.TITLE, allowed);
        options.keySet().stream()
                .sorted()
                .filter(option -> !known.contains(option))
                .findFirst()
                .ifPresent(option -> {
                    throw refusal(
                            "%s takes no `%s`. It takes %s.".formatted(figure, option.code(), codes(known.stream())));
                });
    }

    /** Whether a job passes `where`, for a figure that reads no rows. */
    public boolean selects(String job, Map<String, String> variables) {
        return filters().stream()
                .allMatch(filter -> filter instanceof Filter.OneOf oneOf
                        && oneOf.values()
                                .contains(variables.getOrDefault(
                                        filter.column(), filter.column().equals("job") ? job : "")));
    }

    String require(Option option) {
        return find(option)
                .orElseThrow(() -> refusal("This figure needs `%s`, the name of a column.".formatted(option.code())));
    }

    boolean isLogarithmic(Option axis) {
        String axes = find(Option.LOG).orElse("");
        if (!Set.of("", "x", "y", "xy").contains(axes)) {
            throw refusal("`log` is x, y or xy, not `%s`.".formatted(axes));
        }
        return axes.contains(axis.code());
    }

    /** From {@code where="split=test, step>=100"}. */
    List<Filter> filters() {
        return find(Option.WHERE).stream()
                .flatMap(all -> Stream.of(all.split(",| and ")))
                .map(FigureRequest::filter)
                .toList();
    }

    /** The labels that the writer gave, and otherwise these. */
    Labels labels(String title, String horizontal, String vertical) {
        return new Labels(
                find(Option.TITLE).orElse(StringUtils.capitalize(title)),
                find(Option.XLABEL).orElse(StringUtils.capitalize(horizontal)),
                find(Option.YLABEL).orElse(StringUtils.capitalize(vertical)));
    }

    public static Refusal refusal(String message) {
        return Refusal.invalid("invalid_figure", message);
    }

    private static Filter filter(String text) {
        Matcher condition = CONDITION.matcher(text);
        if (!condition.matches()) {
            throw refusal(
                    "`%s` is no condition. Write one like where=\"split=test, step>=100\".".formatted(text.strip()));
        }
        String column = condition.group(1);
        String value = condition.group(3);
        Optional<Comparison> comparison = Stream.of(Comparison.values())
                .filter(found -> found.symbol().equals(condition.group(2)))
                .findFirst();
        if (comparison.isEmpty()) {
            return new Filter.OneOf(column, List.of(value.split("\\s*\\|\\s*")));
        }
        if (comparison.get() == Comparison.NOT_EQUAL) {
            return new Filter.NoneOf(column, List.of(value.split("\\s*\\|\\s*")));
        }
        try {
            return new Filter.Compared(column, comparison.get(), Double.parseDouble(value));
        } catch (NumberFormatException e) {
            throw refusal("In `%s`, `%s` is not a number.".formatted(text.strip(), value));
        }
    }

    private static Option option(String key) {
        return named(Option.values(), key)
                .orElseThrow(() -> refusal(
                        "A figure takes no `%s`. Use one of %s.".formatted(key, codes(Stream.of(Option.values())))));
    }

    private static <T extends Coded> Optional<T> named(T[] all, String word) {
        return Stream.of(all)
                .filter(one -> one.code().equalsIgnoreCase(word.replaceAll("[_-]", "")))
                .findFirst();
    }

    static String codes(Stream<? extends Coded> all) {
        return all.map(Coded::code).collect(joining(", "));
    }
}
