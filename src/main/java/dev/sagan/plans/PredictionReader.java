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
            "across",
            "acrossLevels",
            "with",
            "controlling",
            "pointer",
            "lowPointer",
            "highPointer",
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
        Fields fields = new Fields(item, KEYS);
        String id = id(fields, item);
        Optional<String> claim = fields.text("claim").map(String::strip);
        if (fields.optional("claim").isEmpty()) {
            item.warning("This prediction has no `claim`. Say in one sentence what it predicts.");
        }
        Optional<OutputPattern> data = data(fields);
        EstimateReader estimates = new EstimateReader(fields);
        Optional<EstimateReader.Kind> kind = estimates.kind();
        Optional<Estimate> estimate = kind.flatMap(estimates::read);
        boolean reported = kind.equals(Optional.of(EstimateReader.Kind.REPORTED));
        Optional<String> rows = reported ? Optional.empty() : rows(fields, data);
        // A misspelt estimate has its error already, and what it requires is not known.
        boolean readsRows =
                !reported && (kind.isPresent() || fields.optional("pointer").isEmpty());
        Optional<String> value = readsRows
                ? fields.required("value", "Name the numeric or true/false column that is measured.")
                        .flatMap(Value::text)
                : estimate.map(number -> ((Estimate.Reported) number).pointer());
        Optional<Cluster> cluster = readsRows ? cluster(fields) : Optional.of(new Cluster.Unknown());
        Optional<Expectation> expect = fields.required(
                        "expect", "Say where the estimate should lie, such as `expect: \"> 0\"`.")
                .flatMap(Conditions::expectation);
        IntervalMethod interval = interval(fields, estimate);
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
        String fallbackClaim =
                "The " + (reported ? "number at " : kind.orElseThrow().word() + " of ") + value.get() + " is "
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
        if (reported) {
            checkReported(prediction, fields);
        }
        MatrixColumns.check(prediction, fields, jobs);
        CrossingClusters.check(prediction, fields, jobs);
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

    private static IntervalMethod interval(Fields fields, Optional<Estimate> estimate) {
        IntervalMethod written = fields.optional("interval")
                .flatMap(method -> method.oneOf(List.of("t", "bootstrap", "bca", "none")))
                .map(method -> IntervalMethod.valueOf(method.toUpperCase(Locale.ROOT)))
                .orElse(IntervalMethod.T);
        if (!(estimate.orElse(null) instanceof Estimate.Reported reported)) {
            return written;
        }
        if (written.resamples()) {
            fields.refuse(
                    "interval", "to `estimate: reported`. Point to its interval with `lowPointer` and `highPointer`.");
        }
        return reported.lowPointer() == null && reported.highPointer() == null ? IntervalMethod.NONE : written;
    }

    private static void checkReported(Prediction prediction, Fields fields) {
        fields.optional("cluster")
                .ifPresent(cluster -> cluster.warning("`cluster` has no effect on a reported number. Remove it."));
        if (prediction.data().text().matches("(?i).*\\.[ct]sv(\\.gz)?")) {
            fields.optional("data")
                    .ifPresent(data -> data.error("A reported number is read from a JSON file. Name one in `data`."));
        }
    }

    private static Optional<Cluster> cluster(Fields fields) {
        return fields.required(
                        "cluster",
                        "Name the column of the independent unit, such as the seed; write `row` if rows are independent.")
                .flatMap(PredictionReader::cluster);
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
            fields.refuse("level", "where there is no interval. Remove it.");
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
        estimate.stream()
                .flatMap(compared -> compared.factors().stream())
                .map(Estimate.Factor::column)
                .filter(column -> each.stream().anyMatch(other -> Spelling.sameColumn(column, other)))
                .forEach(column -> fields.refuse(
                        "each",
                        "to `" + column
                                + "`, which tells the arms apart: every group would have one arm. Take it out."));
        return each;
    }
}
