package dev.sagan.results;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Numbers;
import dev.sagan.evidence.Verdict;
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
        String interval = finding.low() == null || finding.high() == null
                ? ""
                : percent(finding.level()) + "% interval " + Numbers.format(finding.low()) + " to "
                        + Numbers.format(finding.high()) + ", ";
        String missing = finding.missing() == 0 ? "" : ", " + finding.missing() + " missing";
        return Numbers.format(finding.estimate()) + " (" + interval + "n = " + finding.n() + missing + ")";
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
