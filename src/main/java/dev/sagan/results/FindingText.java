package dev.sagan.results;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.evidence.CellCount;
import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Method;
import dev.sagan.evidence.Verdict;
import dev.sagan.plans.Prediction;
import dev.sagan.platform.Texts;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Findings in words, the same wherever they are shown. All of it is plain text. */
public final class FindingText {
    private static final int MOST_CELLS_NAMED = 10;

    private FindingText() {}

    /** {@code H1}, or {@code H1 (model=small)} for a group. */
    public static String name(Finding finding) {
        if (finding.group().isEmpty()) {
            return finding.id();
        }
        return finding.id()
                + finding.group().entrySet().stream()
                        .map(part -> part.getKey() + "=" + part.getValue())
                        .collect(joining(", ", " (", ")"));
    }

    /** "0.412 (95% interval 0.301 to 0.523, n = 8)", or why there is no such thing. */
    public static String measurement(Finding finding) {
        if (finding.reason() != null || finding.estimate() == null) {
            return requireNonNullElse(finding.reason(), "no estimate").replaceFirst("\\.$", "");
        }
        return finding.digits().format(finding.estimate()) + " ("
                + interval(finding).map(text -> text + ", ").orElse("") + basis(finding) + ")";
    }

    /** "95% interval 0.301 to 0.523". The level of a reported interval is not known. */
    public static Optional<String> interval(Finding finding) {
        if (finding.low() == null || finding.high() == null) {
            return Optional.empty();
        }
        return Optional.of((finding.method() == Method.REPORTED ? "" : percent(finding.level()) + "% ") + "interval "
                + finding.digits().range(finding.low(), finding.high()));
    }

    /** What an estimate rests on: "n = 8, 1 missing", or that Sagan did not compute it. */
    public static String basis(Finding finding) {
        if (finding.method() == Method.REPORTED) {
            return Method.REPORTED.describe();
        }
        return "n = " + finding.n() + (finding.missing() == 0 ? "" : ", " + finding.missing() + " missing");
    }

    /** "8 of 10 planned cells have rows. Missing: seed=4; seed=5." Empty if no cell is missing. */
    public static Optional<String> missingCells(Finding finding) {
        CellCount cells = finding.cells();
        if (cells == null || cells.missing().isEmpty()) {
            return Optional.empty();
        }
        String names = cells.missing().stream()
                .limit(MOST_CELLS_NAMED)
                .map(cell -> cell.entrySet().stream()
                        .map(part -> part.getKey() + "=" + part.getValue())
                        .collect(joining(", ")))
                .collect(joining("; "));
        int unnamed = cells.planned() - cells.present() - MOST_CELLS_NAMED;
        return Optional.of("%s of %s planned cells have rows. Missing: %s%s."
                .formatted(cells.present(), cells.planned(), names, unnamed > 0 ? "; and " + unnamed + " more" : ""));
    }

    /** Says that the interval is of another kind than the plan asks for, and why. Empty if it is not. */
    public static Optional<String> otherInterval(Finding finding, Prediction prediction) {
        Method method = finding.method();
        if (method == null || finding.low() == null) {
            return Optional.empty();
        }
        String opening = name(finding) + " has a " + method.describe() + " in place of ";
        if (method == Method.NEWCOMBE) {
            return Optional.of(opening + (prediction.interval().resamples() ? "a bootstrap" : "Welch's")
                    + ", which misleads when outcomes are rare and arms differ in size.");
        }
        return prediction.interval().resamples() && method != Method.BOOTSTRAP && method != Method.BCA
                ? Optional.of(opening + "a bootstrap, as there are too many units to resample.")
                : Optional.empty();
    }

    /** "3 supported, 1 refuted". */
    public static String tally(List<Finding> findings) {
        Map<Verdict, Long> counts =
                findings.stream().collect(Collectors.groupingBy(Finding::verdict, TreeMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey().label())
                .collect(joining(", "));
    }

    /** What a reader must know of the runs before this one. Empty if there were none. */
    public static Optional<String> history(RunReport report) {
        if (report.earlier().isEmpty()) {
            return Optional.empty();
        }
        String runs = report.earlier().stream()
                .map(run -> "Plan v" + run.planVersion() + " ran before, at commit " + Texts.shortHash(run.commit())
                        + (run.findings().isEmpty()
                                ? ", with no predictions."
                                : ": " + Texts.cut(verdicts(run.findings()), 400) + "."))
                .collect(joining(" "));
        return Optional.of(runs
                + (report.isExploratory()
                        ? " The predictions changed after that, so these verdicts are exploratory."
                        : ""));
    }

    private static String verdicts(List<Finding> findings) {
        return findings.stream()
                .map(finding -> name(finding) + " " + finding.verdict().label())
                .collect(joining(", "));
    }

    /** "95" for 0.95. */
    public static String percent(double level) {
        return BigDecimal.valueOf(level)
                .movePointRight(2)
                .setScale(4, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }
}
