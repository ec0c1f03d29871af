package dev.sagan.plans;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a plan's {@code predictions} blocks, which together make one list. */
final class PredictionReader {
    private static final List<String> KEYS = List.of(
            "id",
            "claim",
            "data",
            "rows",
            "value",
            "outOf",
            "where",
            "estimate",
            "by",
            "levels",
            "cluster",
            "paired",
            "interval",
            "level",
            "expect",
            "minN",
            "cells",
            "maxMissing",
            "each",
            "requires");
    private static final Pattern ID = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}_.-]{0,63}");
    private static final double DEFAULT_LEVEL = 0.95;

    private final References ids = new References("prediction");
    private final JobReader.Jobs jobs;

    private PredictionReader(JobReader.Jobs jobs) {
        this.jobs = jobs;
    }

    /** The result is whole only if no error was reported. */
    static List<Prediction> read(List<Block> blocks, JobReader.Jobs jobs, Problems problems) {
        PredictionReader reader = new PredictionReader(jobs);
        List<Prediction> predictions = new ArrayList<>();
        boolean complete = true;
        for (Block block : blocks) {
            Optional<Value> root = BlockParser.parse(block, problems);
            complete &= root.isPresent();
            for (Value item : root.map(Value::items).orElse(List.of())) {
                if (item.isMap()) {
                    reader.prediction(item).ifPresent(predictions::add);
                } else {
                    item.error("A prediction is a map of keys to values, starting like `- id: H1`.");
                }
            }
        }
        if (complete) {
            reader.ids.check();
        }
        return predictions;
    }

    private Optional<Prediction> prediction(Value item) {
        Fields fields = new Fields(item, KEYS, Unbuilt.PREDICTION_KEYS);
        String id = id(fields, item);
        Optional<String> claim = fields.text("claim").map(String::strip);
        if (fields.optional("claim").isEmpty()) {
            item.warning("This prediction has no `claim`. Say in one sentence what it predicts.");
        }
        Optional<OutputPattern> data = data(fields);
        Optional<String> rows = rows(fields, data);
        Optional<String> kind = fields.required("estimate", "Write `estimate: mean` or `estimate: difference`.")
                .flatMap(value -> choice(value, List.of("mean", "difference"), Unbuilt.ESTIMATES));
        Optional<Estimate> estimate = kind.flatMap(name -> name.equals("mean") ? mean(fields) : difference(fields));

        // What an estimate that is not built would require is not known, so nothing more is asked of it.
        if (fields.text("estimate").filter(Unbuilt.ESTIMATES::includes).isEmpty()) {
            fields.required("value", "Name the numeric or true/false column that is measured.");
            fields.required(
                    "cluster",
                    "Name the column of the independent unit, such as the seed; write `row` if rows are independent.");
        }
        Optional<String> value = fields.text("value");
        Optional<Cluster> cluster = fields.optional("cluster").flatMap(PredictionReader::cluster);
        Optional<Expectation> expect = fields.required(
                        "expect", "Say where the estimate should lie, such as `expect: \"> 0\"`.")
                .flatMap(Conditions::expectation);
        IntervalMethod interval = fields.optional("interval")
                .flatMap(method -> choice(method, List.of("t", "none"), Unbuilt.INTERVALS))
                .map(method -> IntervalMethod.valueOf(method.toUpperCase(Locale.ROOT)))
                .orElse(IntervalMethod.T);
        double level = level(fields, interval, expect);
        String outOf = fields.text("outOf").orElse(null);
        List<Filter> where = fields.entries("where", "{split: test}").entrySet().stream()
                .flatMap(entry -> Conditions.filter(entry.getKey(), entry.getValue()).stream())
                .toList();
        boolean pairingAllowed = fields.optional("paired").flatMap(Value::flag).orElse(true);
        Integer minN = fields.wholeNumber("minN", 1).orElse(null);
        Map<String, List<String>> cells = new LinkedHashMap<>();
        fields.entries("cells", "{seed: [1, 2, 3]}").forEach((column, values) -> cells.put(column, values.levels()));
        int maxMissing = fields.wholeNumber("maxMissing", 0).orElse(0);
        List<String> each = each(fields, estimate);
        List<String> requires = fields.optional("requires").map(ids::refer).orElse(List.of());

        if (data.isEmpty() || value.isEmpty() || estimate.isEmpty() || cluster.isEmpty() || expect.isEmpty()) {
            return Optional.empty();
        }
        String fallbackClaim = "The " + kind.orElseThrow() + " of " + value.get() + " is "
                + expect.get().describe();
        Prediction prediction = new Prediction(
                id,
                claim.orElse(fallbackClaim),
                data.get(),
                rows.orElse(null),
                value.get(),
                outOf,
                where,
                estimate.get(),
                cluster.get(),
                pairingAllowed,
                interval,
                level,
                expect.get(),
                minN,
                cells,
                maxMissing,
                each,
                requires);
        MatrixColumns.check(prediction, fields, jobs);
        return Optional.of(prediction);
    }

    private String id(Fields fields, Value item) {
        Optional<String> id = fields.required("id", "Give the prediction a short name, such as `id: H1`.")
                .flatMap(Value::text);
        Value where = fields.optional("id").orElse(item);
        if (id.isPresent() && !ID.matcher(id.get()).matches()) {
            where.error("`" + id.get()
                    + "` cannot be an id. Use up to 64 letters, digits, `_`, `-` and `.`, such as `H1`.");
        }
        String name = id.orElse("on line " + item.line());
        ids.declare(name, where);
        return name;
    }

    private Optional<OutputPattern> data(Fields fields) {
        return fields.required("data", "Name the output that holds the numbers, such as `data: results.csv`.")
                .flatMap(value -> value.pattern()
                        .flatMap(pattern ->
                                !jobs.complete() || !jobs.mayWrite(pattern).isEmpty()
                                        ? Optional.of(pattern)
                                        : value.refuse("No job declares an output that `" + pattern
                                                + "` can match. Add it to `outputs`, or correct it.")));
    }

    private static Optional<String> rows(Fields fields, Optional<OutputPattern> data) {
        if (data.filter(pattern -> pattern.text().matches("(?i).*\\.[ct]sv")).isPresent()) {
            fields.refuse("rows", "to CSV or TSV: it points into a JSON file. Remove it; `where` selects rows.");
            return Optional.empty();
        }
        return fields.optional("rows")
                .flatMap(value -> value.text()
                        .flatMap(pointer -> pointer.startsWith("/")
                                ? Optional.of(pointer)
                                : value.refuse("`rows` is a JSON pointer, so start it with `/`, as in `/results`.")));
    }

    private static Optional<String> choice(Value value, List<String> built, Unbuilt unbuilt) {
        return value.text()
                .flatMap(word -> unbuilt.includes(word) ? value.refuse(unbuilt.refusal(word)) : value.oneOf(built));
    }

    private static Optional<Estimate> mean(Fields fields) {
        for (String key : List.of("by", "levels", "paired")) {
            fields.refuse(key, "to `estimate: mean`. Remove it, or compare two arms with `estimate: difference`.");
        }
        return Optional.of(new Estimate.Mean());
    }

    private static Optional<Estimate> difference(Fields fields) {
        Optional<String> by = fields.required("by", "Name the column that tells the two arms apart.")
                .flatMap(Value::text);
        Optional<List<String>> levels = fields.required("levels", "Write `levels: [a, b]` for a minus b.")
                .flatMap(value -> value.items().size() == 2
                        ? Optional.of(value.levels())
                        : value.refuse("`levels` takes exactly two values: `[a, b]` means a minus b."));
        return by.flatMap(column -> levels.filter(two -> two.size() == 2)
                .map(two -> new Estimate.Difference(column, two.get(0), two.get(1))));
    }

    private static Optional<Cluster> cluster(Value value) {
        List<String> names = value.names();
        if (value.items().isEmpty()) {
            return value.refuse("`cluster` is an empty list. Name a column, or write `row` if rows are independent.");
        }
        return Optional.of(names.equals(List.of("row")) ? new Cluster.Rows() : new Cluster.Columns(names));
    }

    private static double level(Fields fields, IntervalMethod interval, Optional<Expectation> expect) {
        if (interval == IntervalMethod.NONE) {
            fields.refuse("level", "to `interval: none`. Remove one of them.");
            return DEFAULT_LEVEL;
        }
        // An equivalence test's interval is at 2 * level - 1.
        double least = expect.filter(Expectation.Within.class::isInstance).isPresent() ? 0.5 : 0;
        String requirement = "above " + (least > 0 ? "0.5" : "0") + " and below 1, such as 0.95";
        return fields.optional("level")
                .flatMap(value -> value.number(level -> level > least && level < 1, requirement))
                .orElse(DEFAULT_LEVEL);
    }

    private static List<String> each(Fields fields, Optional<Estimate> estimate) {
        List<String> each = fields.optional("each").map(Value::names).orElse(List.of());
        if (estimate.orElse(null) instanceof Estimate.Difference difference && each.contains(difference.by())) {
            fields.refuse(
                    "each",
                    "to `" + difference.by() + "`, the column in `by`: every group would have one arm. Take it out.");
        }
        return each;
    }
}
