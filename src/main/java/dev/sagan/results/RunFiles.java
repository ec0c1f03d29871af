package dev.sagan.results;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sagan.artifacts.Artifact;
import dev.sagan.artifacts.BlobStore;
import dev.sagan.evidence.DataFile;
import dev.sagan.evidence.Evidence;
import dev.sagan.evidence.Finding;
import dev.sagan.evidence.RowSearch;
import dev.sagan.plans.OutputPattern;
import dev.sagan.plans.Prediction;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.writeups.Bound;
import dev.sagan.writeups.NumberFormat;
import dev.sagan.writeups.Origin;
import dev.sagan.writeups.Placeholder;
import dev.sagan.writeups.Resolver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The stored outputs of one run, as a write-up's placeholders read them. */
final class RunFiles {
    private static final int MOST_LISTED = 20;
    private static final int LONGEST_FIELD = 200;
    private static final int LONGEST_SAMPLE_FIELD = 4000;
    private static final int MOST_SAMPLE_FIELDS = 30;

    private final RunReport report;
    private final BlobStore blobs;
    private final Map<DataFile, RunReport.Output> opened = new HashMap<>();
    private final Map<Query, Search> searches = new HashMap<>();

    private record Query(String path, List<Placeholder.Selector> selectors) {}

    /** The generator is seeded by the files' hashes, so the same placeholders draw the same rows in every version. */
    private record Search(RowSearch rows, Random generator, Set<Long> drawn) {}

    RunFiles(RunReport report, BlobStore blobs) {
        this.report = report;
        this.blobs = blobs;
    }

    static Origin origin(RunReport report, List<RunReport.Output> outputs) {
        return Origin.of(
                report.commit(),
                outputs.stream()
                        .map(output -> new Origin.File(
                                output.artifact().id(),
                                output.artifact().path(),
                                output.artifact().sha256(),
                                output.job().id(),
                                output.job().describe()))
                        .toList());
    }

    List<Finding> evaluate(List<Prediction> predictions) {
        return Evidence.evaluate(
                predictions,
                open(path -> predictions.stream()
                        .anyMatch(prediction -> prediction.data().matches(path))));
    }

    Resolver.Resolved field(Placeholder.FileField field) {
        RowSearch rows = search(new Query(field.path(), field.selectors())).rows();
        if (rows.count() > 1) {
            throw Refusal.invalid("%s rows match. Choose one in brackets, by row=N, a job's variable or a column: %s."
                    .formatted(rows.count(), list(rows.columns().stream())));
        }
        RowSearch.Found found = rows.read(0, List.of(field.column()));
        RowSearch.Value value = found.values().getFirst();
        Double number = value.number();
        if (value.text().isBlank() || (number == null && !field.format().equals(NumberFormat.USUAL))) {
            throw Refusal.invalid(
                    "That field holds no number, but \"" + Texts.cut(value.text(), LONGEST_FIELD) + "\".");
        }
        String text = number == null
                ? Texts.cut(value.text(), LONGEST_FIELD)
                : value.text().strip().matches("-?\\d{1,15}")
                        ? field.format().count(number.longValue())
                        : field.format().measure(number);
        String arm = field.selectors().stream()
                .filter(selector -> !isPosition(selector))
                .map(Object::toString)
                .collect(joining(", "));
        return new Resolver.Resolved(
                text,
                new Bound.Measure(
                        Bound.Basis.FILE,
                        value.column() + " in row " + found.row(),
                        Texts.blankToNull(arm),
                        number,
                        origin(found)));
    }

    Resolver.Resolved sample(Placeholder.Sample sample) {
        Search search = search(new Query(sample.path(), sample.selectors()));
        long count = search.rows().count();
        boolean random = sample.selectors().stream().noneMatch(selector -> selector.isOn("row"))
                && (count > 1 || sample.selectors().isEmpty());
        if (random && search.drawn().size() == count) {
            throw Refusal.invalid("Only " + Texts.count(count, "row") + " can be drawn, and each is shown already.");
        }
        long index = 0;
        if (random) {
            do {
                index = search.generator().nextLong(count);
            } while (!search.drawn().add(index));
        }
        RowSearch.Found found = search.rows().read(index, sample.columns());
        if (found.values().size() > MOST_SAMPLE_FIELDS) {
            throw Refusal.invalid("That row has too many columns to show. Name some after a colon: "
                    + list(search.rows().columns().stream()) + ".");
        }
        String where = sample.selectors().stream()
                .filter(selector -> !isPosition(selector))
                .map(Object::toString)
                .collect(joining(", "));
        String label = random
                ? "Random sample (1 of " + Texts.count(count, "row") + (where.isEmpty() ? "" : " with " + where) + ")"
                : "Cherry-picked sample (row " + found.row() + ")";
        List<Bound.Sample.Field> fields = found.values().stream()
                .map(value -> new Bound.Sample.Field(value.column(), Texts.cut(value.text(), LONGEST_SAMPLE_FIELD)))
                .toList();
        return new Resolver.Resolved(label, new Bound.Sample(random, found.row(), fields, origin(found)));
    }

    private Search search(Query query) {
        return searches.computeIfAbsent(query, key -> {
            List<DataFile> files = matching(query.path());
            Map<String, String> where = new LinkedHashMap<>();
            String pointer = null;
            Long row = null;
            for (Placeholder.Selector selector : query.selectors()) {
                if (selector.column() == null
                        || (selector.isOn("row") && !selector.value().matches("[1-9]\\d{0,17}"))) {
                    throw Refusal.invalid("Choose a file's row as [COLUMN=VALUE], or as [row=N], counting from 1.");
                } else if (selector.isOn("row")) {
                    row = Long.valueOf(selector.value());
                } else if (selector.isOn("rows")) {
                    pointer = selector.value();
                } else {
                    where.put(selector.column(), selector.value());
                }
            }
            int seed = files.stream()
                    .map(file -> requireNonNull(opened.get(file)).artifact().sha256())
                    .toList()
                    .hashCode();
            return new Search(new RowSearch(files, pointer, where, row), new Random(seed), new HashSet<>());
        });
    }

    private List<DataFile> matching(String written) {
        List<DataFile> files = open(written::equals);
        try {
            files = files.isEmpty() ? open(OutputPattern.of(written)::matches) : files;
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid(String.valueOf(e.getMessage()));
        }
        if (files.isEmpty()) {
            throw Refusal.invalid("No stored output matches " + written + ". "
                    + (report.outputs().isEmpty()
                            ? "The run has none."
                            : "There are: "
                                    + list(report.outputs().stream()
                                            .map(output -> output.artifact().path())) + "."));
        }
        return files;
    }

    /** Each file is checked against its hash. */
    private List<DataFile> open(Predicate<String> path) {
        List<DataFile> files = new ArrayList<>();
        for (RunReport.Output output : report.outputs()) {
            Artifact artifact = output.artifact();
            if (path.test(artifact.path())) {
                try {
                    if (!opened.containsValue(output)) {
                        blobs.verify(artifact.sha256());
                    }
                } catch (IOException e) {
                    throw Refusal.invalid(artifact.path() + " cannot be read from the store: " + e.getMessage());
                }
                Map<String, String> columns =
                        new HashMap<>(output.job().launch().variables());
                columns.putIfAbsent("job", output.job().name().name());
                files.add(new DataFile(artifact.path(), blobs.file(artifact.sha256()), columns));
                opened.put(files.getLast(), output);
            }
        }
        return files;
    }

    private Origin origin(RowSearch.Found found) {
        return origin(report, List.of(requireNonNull(opened.get(found.file()))));
    }

    private static boolean isPosition(Placeholder.Selector selector) {
        return selector.isOn("row") || selector.isOn("rows");
    }

    static String list(Stream<String> names) {
        List<String> all = names.distinct().toList();
        return all.stream().limit(MOST_LISTED).collect(joining(", "))
                + (all.size() > MOST_LISTED ? " and " + (all.size() - MOST_LISTED) + " more" : "");
    }
}
