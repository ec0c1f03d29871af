package dev.sagan.results;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.evidence.Arm;
import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Method;
import dev.sagan.evidence.RowSearch;
import dev.sagan.plans.Estimate;
import dev.sagan.plans.Prediction;
import dev.sagan.platform.Refusal;
import dev.sagan.writeups.Bound;
import dev.sagan.writeups.NumberFormat;
import dev.sagan.writeups.Placeholder.Selector;
import dev.sagan.writeups.Resolver.Resolved;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the placeholders of one prediction stand for.
 *
 * @param declared whether the write-up itself declared it, rather than the plan
 */
record PredictionValues(RunReport report, Prediction prediction, List<Finding> findings, boolean declared) {
    private static final List<String> ARM_FIELDS = List.of("mean", "low", "high", "interval", "n");
    private static final List<String> FIELDS = List.of(
            "estimate",
            "summary",
            "low",
            "high",
            "interval",
            "level",
            "n",
            "missing",
            "verdict",
            "method",
            "name",
            "id",
            "claim",
            "expect",
            "quantity",
            "unit");
    private static final Pattern SAFE_VALUE = Pattern.compile("[^\\p{Cc}\"“”{}|\\\\]{0,100}");
    private static final Pattern BARE_VALUE = Pattern.compile("[\\p{L}\\p{N}_.+-]+");

    /** {@code H1}, or {@code H1[model=small]} for a group. One whose values cannot be written is named by its place, as {@code H1[#2]}. */
    static String address(Finding finding, List<Finding> groups) {
        if (groups.size() == 1) {
            return finding.id();
        }
        boolean writable = finding.group().entrySet().stream()
                .allMatch(part -> BARE_VALUE.matcher(part.getKey()).matches()
                        && SAFE_VALUE.matcher(part.getValue()).matches());
        return writable
                ? finding.id()
                        + finding.group().entrySet().stream()
                                .map(part -> part.getKey() + "=" + quoted(part.getValue()))
                                .collect(joining(", ", "[", "]"))
                : finding.id() + "[#" + (groups.indexOf(finding) + 1) + "]";
    }

    static String quoted(String value) {
        return BARE_VALUE.matcher(value).matches() ? value : "\"" + value + "\"";
    }

    /** @param path what follows the id: {@code low}, or {@code OJ.mean} for an arm that is not named in brackets */
    Resolved resolve(List<Selector> written, String path, NumberFormat format) {
        List<Selector> selectors = new ArrayList<>(written);
        String last = path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        boolean endsInField = FIELDS.contains(last) || ARM_FIELDS.contains(last);
        String field = endsInField ? last : "";
        String arm = endsInField ? path.substring(0, Math.max(0, path.lastIndexOf('.'))) : path;
        if (!arm.isEmpty()) {
            if (findings.stream()
                    .flatMap(finding -> finding.arms().stream())
                    .noneMatch(found -> picks(new Selector(null, arm), found))) {
                throw Refusal.invalid(prediction.id() + " has no \"" + arm + "\". It has " + String.join(", ", FIELDS)
                        + "." + arms(findings.getFirst()));
            }
            selectors.add(new Selector(null, arm));
        }
        return switch (field) {
            case "id" -> Resolved.words(prediction.id());
            case "claim" -> {
                if (declared) {
                    throw Refusal.invalid(
                            "An exploratory estimate's claim is not sealed. Write it in the text, where it is checked.");
                }
                yield Resolved.words(prediction.claim().replaceFirst("\\.$", ""));
            }
            case "expect" -> Resolved.words(prediction.expect().describe());
            case "quantity" -> Resolved.words(PredictionText.quantity(prediction));
            case "unit" -> Resolved.words(PredictionText.unit(prediction));
            default -> {
                Finding finding = takeGroup(selectors);
                yield selectors.isEmpty()
                        ? ofFinding(finding, field, format)
                        : ofArm(finding, arm(finding, selectors), field, format);
            }
        };
    }

    /** Empty if its one finding has no such field. */
    Optional<String> find(String field) {
        try {
            return Optional.of(resolve(List.of(), field, NumberFormat.USUAL).text());
        } catch (Refusal absent) {
            return Optional.empty();
        }
    }

    /** Removes the selectors that chose the group. The rest choose an arm. */
    private Finding takeGroup(List<Selector> selectors) {
        List<Finding> left = findings;
        Set<String> open = new LinkedHashSet<>(findings.getFirst().group().keySet());
        for (Selector selector : List.copyOf(selectors)) {
            List<Finding> candidates = left;
            Optional<String> column = open.stream()
                    .filter(name -> candidates.stream().anyMatch(finding -> isIn(finding, name, selector)))
                    .findFirst();
            if (column.isPresent()) {
                left = left.stream()
                        .filter(finding -> isIn(finding, column.get(), selector))
                        .toList();
                open.remove(column.get());
                selectors.remove(selector);
            } else if (selector.value().matches("#[1-9]\\d{0,5}")
                    && Integer.parseInt(selector.value().substring(1)) <= findings.size()) {
                left = List.of(findings.get(Integer.parseInt(selector.value().substring(1)) - 1));
                selectors.remove(selector);
            }
        }
        if (left.size() > 1) {
            throw Refusal.invalid(prediction.id() + " has a verdict for each group. Name one: "
                    + RunFiles.list(findings.stream().map(finding -> address(finding, findings))) + ".");
        }
        return left.getFirst();
    }

    private Arm arm(Finding finding, List<Selector> selectors) {
        List<Arm> named = finding.arms().stream()
                .filter(arm -> selectors.stream().allMatch(selector -> picks(selector, arm)))
                .toList();
        if (named.size() != 1) {
            throw Refusal.invalid(
                    selectors + " names no single arm of " + FindingText.name(finding) + "." + arms(finding));
        }
        return named.getFirst();
    }

    private Resolved ofFinding(Finding finding, String field, NumberFormat format) {
        Shown shown = new Shown(finding, null, format);
        boolean reported = finding.method() == Method.REPORTED;
        if (reported && (field.equals("n") || field.equals("level"))) {
            throw Refusal.invalid("The experiment's own code computed " + finding.id() + ", so Sagan does not know its "
                    + field + ".");
        }
        if (field.equals("mean") && !(prediction.estimate() instanceof Estimate.Mean)) {
            throw Refusal.invalid(finding.id() + " is no mean: write " + finding.id() + ".estimate." + arms(finding));
        }
        return switch (field) {
            case "summary" ->
                shown.as(summary(finding, shown), "The estimate", finding.reason() == null ? finding.estimate() : null);
            case "low" -> shown.number(finding.low(), "The low end of the interval");
            case "high" -> shown.number(finding.high(), "The high end of the interval");
            case "interval" -> shown.as(shown.range(finding.low(), finding.high()), "The interval", null);
            case "level" -> Resolved.words(FindingText.percent(finding.level()) + "%");
            case "n" -> shown.as(format.count(finding.n()), "The independent units in the smallest arm", null);
            case "missing" -> shown.as(format.count(finding.missing()), "The missing values", null);
            case "verdict" -> shown.as(finding.verdict().label(), "The verdict", null);
            case "method" ->
                Resolved.words(
                        finding.method() == null
                                ? "no interval"
                                : finding.method().describe());
            case "name" -> Resolved.words(FindingText.name(finding));
            default -> shown.number(finding.estimate(), "The estimate");
        };
    }

    private static String summary(Finding finding, Shown shown) {
        if (shown.format.equals(NumberFormat.USUAL) || finding.reason() != null || finding.estimate() == null) {
            return FindingText.measurement(finding);
        }
        String level = finding.method() == Method.REPORTED ? "" : FindingText.percent(finding.level()) + "% ";
        String interval =
                finding.low() == null ? "" : level + "interval " + shown.range(finding.low(), finding.high()) + ", ";
        return shown.measure(finding.estimate()) + " (" + interval + FindingText.basis(finding) + ")";
    }

    private Resolved ofArm(Finding finding, Arm arm, String field, NumberFormat format) {
        Shown shown = new Shown(finding, arm, format);
        return switch (field) {
            case "", "mean", "estimate" -> shown.number(arm.mean(), "One arm's mean");
            case "low" -> shown.number(arm.low(), "The low end of one arm's interval");
            case "high" -> shown.number(arm.high(), "The high end of one arm's interval");
            case "interval" -> shown.as(shown.range(arm.low(), arm.high()), "One arm's interval", null);
            case "n" -> shown.as(format.count(arm.n()), "One arm's independent units", null);
            default ->
                throw Refusal.invalid("An arm has no " + field + ". It has " + String.join(", ", ARM_FIELDS) + ".");
        };
    }

    private static String arms(Finding finding) {
        return finding.arms().size() < 2
                ? ""
                : " Its arms, as in " + finding.id() + "[ARM].mean, are "
                        + finding.arms().stream()
                                .map(arm -> quoted(arm.label()))
                                .collect(joining(", ")) + ".";
    }

    private static boolean isIn(Finding finding, String column, Selector selector) {
        return selector.picks(column, finding.group().getOrDefault(column, ""));
    }

    private static boolean picks(Selector selector, Arm arm) {
        return selector.picks("", arm.label())
                || arm.levels().entrySet().stream().anyMatch(level -> selector.picks(level.getKey(), level.getValue()));
    }

    /** Shows the numbers of one finding, or of one of its arms, with where they come from. */
    private final class Shown {
        private final Finding finding;
        private final @Nullable Arm arm;
        private final NumberFormat format;

        Shown(Finding finding, @Nullable Arm arm, NumberFormat format) {
            this.finding = finding;
            this.arm = arm;
            this.format = format;
        }

        String measure(double value) {
            return format.measure(value, arm == null ? finding.digits() : arm.digits());
        }

        Resolved number(@Nullable Double value, String meaning) {
            return as(measure(required(value)), meaning, value);
        }

        String range(@Nullable Double low, @Nullable Double high) {
            return measure(required(low)) + " to " + measure(required(high));
        }

        Resolved as(String text, String meaning, @Nullable Double exact) {
            String arms = arm != null
                    ? arm.label()
                    : finding.arms().size() < 2
                            ? null
                            : finding.arms().stream().map(Arm::label).collect(joining(" against "));
            String method =
                    finding.method() == null ? "" : " (" + finding.method().describe() + ")";
            return new Resolved(
                    declared ? text + " (exploratory)" : text,
                    new Bound.Measure(
                            declared || report.isExploratory() ? Bound.Basis.EXPLORATORY : Bound.Basis.SEALED,
                            "%s for %s: %s. The verdict is %s%s."
                                    .formatted(
                                            meaning,
                                            FindingText.name(finding),
                                            PredictionText.quantity(prediction),
                                            finding.verdict().label(),
                                            method),
                            arms,
                            exact,
                            RunFiles.origin(
                                    report,
                                    report.outputs().stream()
                                            .filter(this::isRead)
                                            .toList())));
        }

        private double required(@Nullable Double value) {
            if (value == null) {
                throw Refusal.invalid(FindingText.name(finding) + " has no such number. "
                        + requireNonNullElse(finding.reason(), "It was judged without an interval."));
            }
            return value;
        }

        /** Leaves out a file whose job or path puts it in another arm or group. */
        private boolean isRead(RunReport.Output output) {
            Map<String, String> levels = new HashMap<>(finding.group());
            levels.putAll(arm == null ? Map.of() : arm.levels());
            return prediction
                    .data()
                    .captures(output.artifact().path())
                    .filter(captures -> Stream.concat(
                                    captures.entrySet().stream(), output.job().launch().variables().entrySet().stream())
                            .noneMatch(given -> levels.entrySet().stream()
                                    .anyMatch(level -> RowSearch.isSameColumn(level.getKey(), given.getKey())
                                            && !RowSearch.isSameLevel(level.getValue(), given.getValue()))))
                    .isPresent();
        }
    }
}
