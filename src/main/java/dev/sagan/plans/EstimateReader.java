package dev.sagan.plans;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a prediction's {@code estimate}, with the keys that belong to only some estimates. */
final class EstimateReader {
    private static final List<String> FROM_ROWS = List.of("value", "outOf", "rows", "minN", "cells", "maxMissing");

    private final Fields fields;

    enum Kind {
        MEAN,
        DIFFERENCE,
        RATIO,
        INTERACTION,
        CORRELATION,
        REPORTED;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        private List<String> keys() {
            List<String> own = switch (this) {
                case MEAN -> List.of();
                case DIFFERENCE, RATIO -> List.of("by", "levels", "paired");
                case INTERACTION -> List.of("by", "levels", "across", "acrossLevels", "paired");
                case CORRELATION -> List.of("with", "controlling");
                case REPORTED -> List.of("pointer", "lowPointer", "highPointer");
            };
            return this == REPORTED
                    ? own
                    : Stream.concat(own.stream(), FROM_ROWS.stream()).toList();
        }
    }

    EstimateReader(Fields fields) {
        this.fields = fields;
    }

    Optional<Kind> kind() {
        List<String> words = Stream.of(Kind.values()).map(Kind::word).toList();
        return fields.required("estimate", "Write one of " + Spelling.list(words) + ".")
                .flatMap(value -> value.oneOf(words))
                .map(word -> Kind.valueOf(word.toUpperCase(Locale.ROOT)));
    }

    Optional<Estimate> read(Kind kind) {
        refuseKeysOfOthers(kind);
        return switch (kind) {
            case MEAN -> Optional.of(new Estimate.Mean());
            case DIFFERENCE -> by("a minus b").map(by -> new Estimate.Difference(by.column(), by.first(), by.second()));
            case RATIO -> by("a over b").map(by -> new Estimate.Ratio(by.column(), by.first(), by.second()));
            case INTERACTION -> interaction();
            case CORRELATION -> correlation();
            case REPORTED -> reported();
        };
    }

    private void refuseKeysOfOthers(Kind kind) {
        Stream.of(Kind.values())
                .flatMap(other -> other.keys().stream())
                .distinct()
                .filter(key -> !kind.keys().contains(key))
                .forEach(key -> fields.refuse(
                        key,
                        "to `estimate: %s`. Remove it, or use an estimate that has it: %s."
                                .formatted(
                                        kind.word(),
                                        Spelling.list(Stream.of(Kind.values())
                                                .filter(other -> other.keys().contains(key))
                                                .map(Kind::word)
                                                .toList()))));
    }

    private Optional<Estimate.Factor> by(String meaning) {
        return factor("by", "Name the column that tells the two arms apart.", "levels", "`[a, b]` means " + meaning);
    }

    private Optional<Estimate.Factor> factor(String columnKey, String fix, String levelsKey, String meaning) {
        Optional<String> column = fields.required(columnKey, fix).flatMap(Value::text);
        Optional<List<String>> levels = fields.required(levelsKey, "List two values: " + meaning + ".")
                .flatMap(value -> value.items().size() == 2
                        ? Optional.of(value.levels())
                        : value.refuse("`" + levelsKey + "` takes exactly two values: " + meaning + "."));
        return column.flatMap(name ->
                levels.filter(two -> two.size() == 2).map(two -> new Estimate.Factor(name, two.get(0), two.get(1))));
    }

    private Optional<Estimate> interaction() {
        Optional<Estimate.Factor> by = by("a minus b");
        Optional<Estimate.Factor> across = factor(
                "across",
                "Name the column across which the difference changes.",
                "acrossLevels",
                "`[c, d]` means the difference within c minus that within d");
        if (by.isEmpty() || across.isEmpty()) {
            return Optional.empty();
        }
        if (Spelling.sameColumn(by.get().column(), across.get().column())) {
            fields.refuse("across", "to `" + by.get().column() + "`, the column in `by`. Name another column.");
        }
        return Optional.of(new Estimate.Interaction(by.get(), across.get()));
    }

    private Optional<Estimate> correlation() {
        Optional<String> with = fields.required("with", "Name the numeric column that `value` is correlated with.")
                .flatMap(Value::text);
        List<String> controlling =
                fields.optional("controlling").map(Value::names).orElse(List.of());
        Optional<String> value = fields.optional("value")
                .filter(name -> !name.isList() && !name.isMap())
                .flatMap(Value::text);
        with.filter(column -> value.filter(other -> Spelling.sameColumn(column, other))
                        .isPresent())
                .ifPresent(column ->
                        fields.refuse("with", "to `" + column + "`, the column in `value`. Name another column."));
        controlling.stream()
                .filter(column -> Stream.concat(with.stream(), value.stream())
                        .anyMatch(other -> Spelling.sameColumn(column, other)))
                .forEach(column ->
                        fields.refuse("controlling", "to `" + column + "`, which is being correlated. Take it out."));
        return with.map(column -> new Estimate.Correlation(column, controlling));
    }

    private Optional<Estimate> reported() {
        Optional<String> pointer = fields.required(
                        "pointer", "Say where the number is in the JSON file, such as `/auc`.")
                .flatMap(EstimateReader::pointer);
        if (fields.optional("lowPointer").isPresent()
                || fields.optional("highPointer").isPresent()) {
            List.of("lowPointer", "highPointer")
                    .forEach(key -> fields.required(key, "An interval needs both its ends."));
        }
        String low =
                fields.optional("lowPointer").flatMap(EstimateReader::pointer).orElse(null);
        String high =
                fields.optional("highPointer").flatMap(EstimateReader::pointer).orElse(null);
        return pointer.map(point -> new Estimate.Reported(point, low, high));
    }

    private static Optional<String> pointer(Value value) {
        return value.text()
                .flatMap(pointer -> pointer.startsWith("/")
                        ? Optional.of(pointer)
                        : value.refuse(
                                value.subject() + " is a JSON pointer, so start it with `/`, as in `/test/auc`."));
    }
}
