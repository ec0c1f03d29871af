package dev.sagan.evidence;

import dev.sagan.evidence.table.Columns;
import dev.sagan.evidence.table.DataException;
import dev.sagan.evidence.table.Level;
import dev.sagan.plans.Estimate;
import dev.sagan.plans.Prediction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Judges a plan's predictions against output files. */
public final class Evidence {
    private static final Comparator<DataFile> FILE_ORDER = Comparator.comparing(DataFile::path)
            .thenComparing(file -> file.columns().toString())
            .thenComparing(DataFile::content);

    private Evidence() {}

    /**
     * One finding for each prediction, or for each of its groups, in the plan's order. The order of the files does not matter.
     * Bad data never throws: it gives an uninterpretable finding with the reason.
     */
    public static List<Finding> evaluate(List<Prediction> predictions, List<DataFile> files) {
        List<DataFile> ordered = files.stream().sorted(FILE_ORDER).toList();
        List<Finding> findings = new ArrayList<>();
        for (Prediction prediction : predictions) {
            for (Finding finding : evaluate(Design.of(prediction), ordered)) {
                findings.add(unmetRequirement(prediction, finding, findings)
                        .map(finding::uninterpretable)
                        .orElse(finding));
            }
        }
        return List.copyOf(findings);
    }

    private static List<Finding> evaluate(Design design, List<DataFile> files) {
        Prediction prediction = design.prediction();
        List<DataFile> matching = files.stream()
                .filter(file -> prediction.data().matches(file.path()))
                .toList();
        if (matching.isEmpty()) {
            String there = files.isEmpty() ? "there are no files" : "the files are " + Words.list(paths(files));
            return List.of(unreadable(design, "No file matches " + prediction.data() + "; " + there, List.of()));
        }
        try {
            if (prediction.estimate() instanceof Estimate.Reported reported) {
                return new ReportedNumbers(design, reported).findings(matching);
            }
            Pool pool = new Pool(design, matching);
            return pool.read().entrySet().stream()
                    .map(group -> new Analysis(design, group.getValue())
                            .finding(group.getKey().labelled(prediction.each()), paths(matching)))
                    .toList();
        } catch (DataException e) {
            return List.of(unreadable(design, String.valueOf(e.getMessage()), paths(matching)));
        }
    }

    private static Finding unreadable(Design design, String cause, List<String> files) {
        return Finding.unreadable(design, Map.of(), cause, 0, files);
    }

    private static Optional<String> unmetRequirement(Prediction prediction, Finding finding, List<Finding> earlier) {
        if (finding.verdict() == Verdict.UNINTERPRETABLE) {
            return Optional.empty();
        }
        for (String id : prediction.requires()) {
            List<Finding> required = earlier.stream()
                    .filter(other -> other.id().equals(id) && agree(other.group(), finding.group()))
                    .toList();
            if (required.isEmpty()) {
                return Optional.of("It requires " + id + ", which has no verdict" + forGroup(finding) + ".");
            }
            for (Finding other : required) {
                if (other.verdict() != Verdict.SUPPORTED) {
                    return Optional.of("It requires " + id + ", which is "
                            + other.verdict().label() + forGroup(other) + ".");
                }
            }
        }
        return Optional.empty();
    }

    /** Whether two groups have the same levels in the columns that they share. */
    private static boolean agree(Map<String, String> first, Map<String, String> second) {
        return first.entrySet().stream()
                .allMatch(column -> second.entrySet().stream()
                        .filter(other -> Columns.fold(other.getKey()).equals(Columns.fold(column.getKey())))
                        .allMatch(other -> Level.of(other.getValue()).equals(Level.of(column.getValue()))));
    }

    private static String forGroup(Finding finding) {
        return finding.group().isEmpty() ? "" : " for " + Words.assignments(finding.group());
    }

    private static List<String> paths(List<DataFile> files) {
        return files.stream().map(DataFile::path).distinct().toList();
    }
}
