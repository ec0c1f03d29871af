package dev.sagan.writeups;

import static java.util.stream.Collectors.joining;

import dev.sagan.plans.Expectation;
import dev.sagan.plans.Filter;
import dev.sagan.plans.Heading;
import dev.sagan.plans.JobSpec;
import dev.sagan.plans.Plan;
import dev.sagan.plans.Prediction;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The numbers that plans fix. One may be repeated only as what it is: "12 seeds" if the plan has 12 seeds, but not "12 points".
 * So each is kept with the words that stand next to it in the plan, and one of them must stand next to it in the write-up.
 */
public final class Settings {
    private static final Set<String> BOUND_WORDS = Set.of(
            "<",
            ">",
            "≤",
            "≥",
            "\\ge",
            "\\geq",
            "\\gt",
            "\\le",
            "\\leq",
            "\\lt",
            "above",
            "below",
            "over",
            "under",
            "than",
            "least",
            "most",
            "within",
            "between",
            "exceed",
            "exceeded",
            "threshold",
            "bound",
            "margin",
            "floor",
            "predicted",
            "expected",
            "chance",
            "include",
            "exclude",
            "contain",
            "crosse",
            "span");
    private static final Set<String> INTERVAL_WORDS = Set.of("interval", "ci", "confidence");
    private static final Set<String> OUTCOME_WORDS = Set.of(
            "accuracy",
            "score",
            "loss",
            "mean",
            "average",
            "rate",
            "gain",
            "effect",
            "difference",
            "improvement",
            "error",
            "point",
            "pp",
            "x",
            "time",
            "p",
            "n",
            "value");
    private static final List<String> SMALL_NUMBERS =
            List.of("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve");
    private static final Pattern ASSIGNMENT = Pattern.compile("([\\p{L}][\\w.-]*)[= ]+(-?\\.?\\d[\\d.e-]*)(?!\\S)");
    private static final Pattern VERSIONED_NAME = Pattern.compile("(?<=[\\p{Ll},] )\\p{Lu}\\p{L}+ \\d[\\d.]*");

    private final Map<String, Set<String>> wordsByValue = new HashMap<>();
    private final Set<String> outcomes = new HashSet<>(OUTCOME_WORDS);
    private final List<Pattern> claims = new ArrayList<>();

    /** What a plan only guesses, under Goal, Hypothesis or Likely Clean Result, is no setting. */
    public Settings(List<Plan> plans) {
        for (Plan plan : plans) {
            Stream.of(Heading.EXPERIMENTAL_SETUP, Heading.COMPUTE_AND_HARDWARE)
                    .flatMap(heading -> plan.section(heading).stream())
                    .forEach(this::addProse);
            VERSIONED_NAME
                    .matcher(plan.section(Heading.GOAL).orElse(""))
                    .results()
                    .forEach(name -> addProse(name.group()));
            addJobs(plan.jobs());
            plan.predictions().forEach(this::addPrediction);
        }
    }

    /** The numbers of a text that are no settings. */
    List<Numeral> strangersIn(String text) {
        BitSet quoted = new BitSet();
        claims.forEach(claim -> claim.matcher(text).results().forEach(found -> quoted.set(found.start(), found.end())));
        return Numeral.in(text).stream()
                .filter(numeral -> !quoted.get(numeral.offset()) && !allows(numeral))
                .toList();
    }

    /** Whether it is a whole number of something that the plan counts too, however many the plan has. */
    boolean countsASetting(Numeral numeral) {
        return numeral.text().matches("[\\d,]+k?")
                && numeral.after().stream()
                        .limit(1)
                        .filter(word -> !outcomes.contains(word) && !BOUND_WORDS.contains(word))
                        .anyMatch(word -> wordsByValue.values().stream().anyMatch(words -> words.contains(word)));
    }

    private boolean allows(Numeral numeral) {
        Set<String> known = wordsByValue.getOrDefault(numeral.value(), Set.of());
        List<String> before = numeral.before();
        if (before.contains("p")) {
            return before.size() == 2 && known.containsAll(before);
        }
        // "Rate" alone may be what was measured; "learning rate" is not.
        boolean namedBefore = !before.isEmpty()
                && known.contains(before.getFirst())
                && (!outcomes.contains(before.getFirst()) || (before.size() == 2 && known.contains(before.getLast())));
        return namedBefore
                || numeral.after().stream()
                        .takeWhile(word -> !outcomes.contains(word))
                        .anyMatch(known::contains);
    }

    private void addProse(String markdown) {
        String prose = Passage.normalised(markdown)
                .replaceAll("(?s)```.*?```", ".")
                .replaceAll("[*`]", "")
                .replace('|', ':');
        for (int index = 0; index < SMALL_NUMBERS.size(); index++) {
            prose = prose.replaceAll("(?i)\\b" + SMALL_NUMBERS.get(index) + "\\b", String.valueOf(index + 1));
        }
        for (Numeral numeral : Numeral.in(prose)) {
            add(numeral.value(), numeral.before());
            add(numeral.value(), numeral.after());
        }
    }

    private void addJobs(List<JobSpec> jobs) {
        Map<String, Set<String>> varied = new HashMap<>();
        addNamed("job", String.valueOf(jobs.size()));
        for (JobSpec job : jobs) {
            job.variables()
                    .forEach((name, value) ->
                            varied.computeIfAbsent(name, key -> new HashSet<>()).add(value));
            job.env().forEach(this::addNamed);
            ASSIGNMENT.matcher(job.command()).results().forEach(flag -> addNamed(flag.group(1), flag.group(2)));
            if (job.machine() != null) {
                addNamed("gpu", String.valueOf(job.machine().gpuCount()));
            }
        }
        varied.forEach(this::addLevels);
    }

    private void addPrediction(Prediction prediction) {
        outcomes.addAll(wordsOf(prediction.value()));
        String claim = StringUtils.normalizeSpace(Passage.normalised(prediction.claim()))
                .replaceFirst("\\.$", "");
        if (!claim.isEmpty()) {
            claims.add(Pattern.compile("(?iu)"
                    + Arrays.stream(claim.split(" ")).map(Pattern::quote).collect(joining("\\s+")) + "(?![.,]?\\d)"));
        }
        for (Numeral numeral : Numeral.in(claim)) {
            add(numeral.value(), numeral.before().stream().limit(1).toList());
            if (numeral.before().stream().noneMatch(BOUND_WORDS::contains)) {
                add(numeral.value(), numeral.after());
            }
        }
        for (Numeral bound : Numeral.in(prediction.expect().describe())) {
            BigDecimal value = new BigDecimal(bound.value());
            add(bound.value(), BOUND_WORDS);
            add(percent(value), BOUND_WORDS);
        }
        BigDecimal level = BigDecimal.valueOf(prediction.level());
        add(percent(level), INTERVAL_WORDS);
        addNamed("level", level.toPlainString());
        addNamed("alpha α", BigDecimal.ONE.subtract(level).toPlainString());
        if (prediction.expect() instanceof Expectation.Within) {
            add(percent(level.add(level).subtract(BigDecimal.ONE)), INTERVAL_WORDS);
        }
        prediction
                .estimate()
                .factors()
                .forEach(factor -> addLevels(factor.column(), List.of(factor.first(), factor.second())));
        prediction.cells().forEach(this::addLevels);
        for (Filter filter : prediction.where()) {
            switch (filter) {
                case Filter.OneOf oneOf -> addLevels(oneOf.column(), oneOf.values());
                case Filter.NoneOf noneOf -> addLevels(noneOf.column(), noneOf.values());
                case Filter.Compared compared ->
                    Numeral.in(String.valueOf(compared.bound())).forEach(bound -> add(bound.value(), BOUND_WORDS));
            }
        }
    }

    /** Each level, and how many there are. */
    private void addLevels(String name, Collection<String> levels) {
        levels.forEach(level -> addNamed(name, level));
        addNamed(name, String.valueOf(levels.size()));
    }

    private void addNamed(String name, String value) {
        Numeral.in(value).forEach(numeral -> add(numeral.value(), wordsOf(name)));
    }

    private void add(String value, Collection<String> words) {
        wordsByValue.computeIfAbsent(value, key -> new HashSet<>()).addAll(words);
    }

    private static List<String> wordsOf(String name) {
        return Arrays.stream(name.split("\\P{L}+|(?<=\\p{Ll})(?=\\p{Lu})"))
                .map(Numeral::stem)
                .flatMap(word -> word.equals("lr") ? Stream.of("lr", "learning", "rate") : Stream.of(word))
                .toList();
    }

    private static String percent(BigDecimal share) {
        return share.movePointRight(2).stripTrailingZeros() + "%";
    }
}
