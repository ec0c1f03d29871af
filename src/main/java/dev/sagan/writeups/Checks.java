package dev.sagan.writeups;

import dev.sagan.evidence.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Every check of a write-up. The editor, the agents' loop, the command line and acceptance all ask here. */
public final class Checks {
    private static final Pattern PROPOSAL = Pattern.compile("(?i)\\b(?:try|(?:re)?run|use|add|with|to)\\s$");

    private Checks() {}

    /**
     * What a write-up is held against.
     *
     * @param primary the findings of the primary prediction; none if the plan has no prediction
     */
    public record Facts(Settings settings, List<Finding> primary) {}

    /** Errors and warnings together, in the order of the text. */
    public static List<Remark> of(Filled filled, @Nullable Confidence confidence, Facts facts) {
        if (Stream.of(Part.values()).anyMatch(part -> filled.text().of(part).length() > part.longest())) {
            return filled.faults();
        }
        Body body = Body.read(filled);
        Passage title = plain(filled, Part.TITLE);
        List<Remark> remarks = new ArrayList<>(filled.faults());
        // A waiver outlasts a change of confidence.
        Passage finding = Passage.plain(
                Part.TITLE, ConfidenceChecks.SUFFIX.matcher(title.text()).replaceFirst(""));
        Stream.concat(Stream.of(finding, plain(filled, Part.CLAIM)), body.passages().stream())
                .forEach(passage -> remarks.addAll(numbers(passage, filled.bindings(), facts.settings())));
        body.bindingsOf(Bound.Figure.class)
                .forEach(figure -> remarks.addAll(numbers(labels(figure), filled.bindings(), facts.settings())));
        remarks.addAll(ConfidenceChecks.of(title, body, confidence, facts.primary()));
        remarks.addAll(LayoutChecks.of(body, facts.primary()));
        remarks.addAll(WordingChecks.of(finding, body));
        return remarks.stream()
                .distinct()
                .sorted(Comparator.comparing(Remark::part).thenComparingInt(Remark::line))
                .toList();
    }

    /** Of a text that is no write-up, such as a reply to a comment. */
    public static List<Remark> numbersOnly(Filled filled, Settings settings) {
        return Stream.concat(
                        filled.faults().stream(),
                        Body.read(filled).passages().stream()
                                .flatMap(passage -> numbers(passage, filled.bindings(), settings).stream()))
                .toList();
    }

    /** Whether a text can be put in a title as it is, whatever the plan. */
    public static boolean isPlainSentence(String text) {
        Passage passage = Passage.plain(Part.TITLE, text);
        return !text.contains("{{")
                && passage.isOneSentence()
                && Numeral.in(passage.text()).isEmpty();
    }

    private static Passage plain(Filled filled, Part part) {
        return Passage.plain(part, Marks.put(filled.text().of(part), part, filled.bindings()));
    }

    private static List<Remark> numbers(Passage passage, List<Binding> bindings, Settings settings) {
        boolean headline = passage.zone().isHeadline();
        if (!headline && (passage.isCode() || passage.zone() == Passage.Zone.REPRODUCIBILITY)) {
            return List.of();
        }
        String text = rowLabel(passage) + passage.text();
        return settings.strangersIn(text).stream()
                .filter(numeral -> !(isProposed(numeral, text, settings) && passage.isNextStep()))
                .limit(Marks.MOST)
                .map(numeral -> {
                    int offset = numeral.offset() - rowLabel(passage).length();
                    return new Remark(
                            headline ? Rule.UNBOUND_NUMBER : Rule.TYPED_NUMBER,
                            passage.part(),
                            passage.lineAt(offset),
                            "The number " + numeral.text()
                                    + " is neither a placeholder nor one of the plan's settings.",
                            UnboundNumber.of(
                                    passage.part(),
                                    numeral.text(),
                                    Marks.plain(rowLabel(passage) + passage.sentenceAt(offset), bindings)));
                })
                .toList();
    }

    /** "Try 50 seeds" reports nothing. */
    private static boolean isProposed(Numeral numeral, String text, Settings settings) {
        return settings.countsASetting(numeral)
                && PROPOSAL.matcher(text.substring(Math.max(0, numeral.offset() - 8), numeral.offset()))
                        .find();
    }

    /** What a table's cell is a number of stands at the start of its row. */
    private static String rowLabel(Passage passage) {
        Element cell = passage.block();
        if (!cell.nameIs("td") || cell.previousElementSibling() == null) {
            return "";
        }
        return Passage.normalised(cell.firstElementSibling().text()).replaceAll("\\p{Nd}", "") + ": ";
    }

    /** The words that a writer has drawn into a plot are part of its caption. */
    private static Passage labels(Binding figure) {
        String words = figure.value() instanceof Bound.Figure drawn ? String.join("; ", drawn.labels()) : "";
        return new Passage(
                Part.BODY,
                Passage.Zone.CAPTION,
                Passage.normalised(words),
                new TreeMap<>(Map.of(0, figure.line())),
                new Element("p"));
    }
}
