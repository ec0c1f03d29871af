package dev.sagan.writeups;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sagan.evidence.Finding;
import dev.sagan.writeups.Passage.Zone;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/** What a body has, and in which order. All of these are warnings. */
final class LayoutChecks {
    private static final List<String> BULLETS = List.of("Motivation", "What I ran", "Results", "Next steps");
    private static final int SAMPLES = 3;
    private static final Pattern TEST = Pattern.compile("(?i)\\b(intervals?|tests?|bootstrap\\w*|estimate alone)\\b");
    private static final Pattern MATH = Pattern.compile("\\$[^$\\s][^$]*\\$|\\\\[(\\[]");
    private static final Pattern NO_SAMPLES = Pattern.compile("(?i)\\bno samples?\\b");
    private static final Pattern EXTRA =
            Pattern.compile("(?i)\\W*((table of )?contents|background|methods?|methodology|caveats?|limitations?)\\W*");

    private final Body body;
    private final List<Remark> remarks = new ArrayList<>();

    private LayoutChecks(Body body) {
        this.body = body;
    }

    static List<Remark> of(Body body, List<Finding> primary) {
        LayoutChecks checks = new LayoutChecks(body);
        boolean measured = primary.stream().anyMatch(finding -> finding.estimate() != null);
        checks.order();
        checks.bullets(measured);
        checks.figure(primary.stream().anyMatch(finding -> !finding.arms().isEmpty()));
        checks.design(measured);
        checks.sections();
        return checks.remarks;
    }

    private void order() {
        Zone furthest = Zone.SUMMARY;
        for (Zone zone : List.of(Zone.CAPTION, Zone.DESIGN, Zone.REPRODUCIBILITY)) {
            List<Passage> earlier = body.in(furthest);
            Optional<Passage> first = body.first(passage -> passage.zone() == zone);
            if (first.isPresent()) {
                if (!earlier.isEmpty()
                        && first.get().line() < earlier.getFirst().line()) {
                    remarks.add(first.get()
                            .remark(Rule.ORDER, "Keep to the order: TL;DR, figure, design, reproducibility."));
                }
                furthest = zone;
            }
        }
    }

    private void bullets(boolean measured) {
        List<Passage> bullets = body.in(Zone.SUMMARY).stream()
                .filter(passage -> passage.block().is("li:not(li li), li:not(li li) > p:first-of-type"))
                .toList();
        List<String> missing = BULLETS.stream()
                .filter(label -> bullets.stream().noneMatch(bullet -> starts(bullet, label)))
                .toList();
        if (!missing.isEmpty()) {
            warn(
                    Rule.TLDR,
                    bullets.isEmpty() ? 1 : bullets.getFirst().line(),
                    "The TL;DR has four bullets. Add: " + String.join(", ", missing) + ".");
        }
        for (Passage bullet : bullets) {
            Element item = requireNonNull(bullet.block().closest("li"));
            if (missing.isEmpty() && BULLETS.stream().noneMatch(label -> starts(bullet, label))) {
                remarks.add(bullet.remark(Rule.TLDR, "The TL;DR has four bullets. Fold this into one of them."));
            } else if (!starts(bullet, BULLETS.getLast()) && item.selectFirst("ul, ol") != null) {
                remarks.add(bullet.remark(Rule.TLDR, "Only Next steps has a list of its own."));
            }
            if (measured && starts(bullet, "Results") && !hasMeasure(item.text())) {
                remarks.add(bullet.remark(
                        Rule.TLDR, "Give the effect's size and the sample size, as with {{H1.summary}}."));
            }
        }
    }

    private void figure(boolean drawable) {
        List<Passage> pictures = body.passages().stream()
                .filter(passage -> passage.block().is("img, svg"))
                .toList();
        List<Integer> lines = Stream.concat(
                        body.bindingsOf(Bound.Figure.class).stream().map(Binding::line),
                        pictures.stream().map(Passage::line))
                .sorted()
                .toList();
        if (lines.isEmpty() && drawable) {
            warn(Rule.FIGURE, body.lastLine(), "Add the plot: {{figure}} on a line of its own.");
        }
        lines.stream().skip(1).forEach(line -> warn(Rule.FIGURE, line, "Keep to one figure."));
        for (Passage picture : pictures) {
            remarks.add(picture.remark(
                    Rule.FIGURE,
                    "Sagan did not draw this figure, so it is not checked. {{figure}} draws one from the data."));
            if (body.in(Zone.CAPTION).stream()
                    .allMatch(caption -> caption.text().isBlank())) {
                remarks.add(picture.remark(
                        Rule.CAPTION, "Add a caption that explains the axes, the trend and the uncertainty."));
            }
        }
        lines.stream()
                .findFirst()
                .flatMap(line -> body.passages().reversed().stream()
                        .filter(passage -> passage.line() < line)
                        .findFirst())
                .filter(Passage::isHeading)
                .ifPresent(
                        heading -> remarks.add(heading.remark(Rule.FIGURE, "The figure needs no heading above it.")));
        body.in(Zone.CAPTION).stream()
                .filter(caption -> MATH.matcher(caption.text()).find())
                .forEach(caption ->
                        remarks.add(caption.remark(Rule.CAPTION, "Write the caption in words, without math.")));
    }

    private void design(boolean measured) {
        List<Passage> design = body.in(Zone.DESIGN);
        if (design.isEmpty()) {
            warn(
                    Rule.DESIGN,
                    body.lastLine(),
                    "Add <details id=\"design\">, which defines each term, justifies the test and shows samples.");
            return;
        }
        Passage start = design.getFirst();
        String text = Marks.plain(design.stream().map(Passage::text).collect(joining("\n")), body.bindings());
        if (start.block().closest("details:not([open])") == null) {
            remarks.add(start.remark(Rule.ORDER, "Fold the design away, in <details id=\"design\">."));
        }
        if (measured && !TEST.matcher(text).find()) {
            remarks.add(start.remark(Rule.DESIGN, "Say which interval or test is used, and why it fits."));
        }
        if (design.stream().noneMatch(passage -> passage.block().closest("table") != null)) {
            remarks.add(design.getLast().remark(Rule.DESIGN, "Close the design with a table of its parameters."));
        }
        if (body.bindingsOf(Bound.Sample.class).size() < SAMPLES
                && !NO_SAMPLES.matcher(text).find()) {
            remarks.add(start.remark(
                    Rule.SAMPLES,
                    "Show three raw outputs with {{sample FILE}}, or write \"No samples\" and the cause."));
        }
    }

    private void sections() {
        body.passages().stream()
                .filter(passage -> (passage.isHeading() || passage.block().nameIs("summary"))
                        && EXTRA.matcher(passage.text()).matches())
                .forEach(passage -> remarks.add(
                        passage.remark(Rule.EXTRA_SECTION, "Fold this section into the TL;DR or the design.")));
        body.first(passage -> passage.zone() == Zone.REPRODUCIBILITY
                        && passage.block().nameIs("p")
                        && !passage.isOneSentence())
                .ifPresent(prose -> remarks.add(prose.remark(
                        Rule.REPRODUCIBILITY,
                        "Reproducibility is a list, without prose. Sagan adds its own to the page.")));
    }

    private boolean hasMeasure(String marked) {
        return Marks.ANY
                .matcher(marked)
                .results()
                .flatMap(mark -> Marks.find(mark.group(), body.bindings()).stream())
                .anyMatch(binding -> binding.value() instanceof Bound.Measure);
    }

    private static boolean starts(Passage bullet, String label) {
        return bullet.text().strip().regionMatches(true, 0, label, 0, label.length());
    }

    private void warn(Rule rule, int line, String message) {
        remarks.add(Remark.of(rule, Part.BODY, line, message));
    }
}
