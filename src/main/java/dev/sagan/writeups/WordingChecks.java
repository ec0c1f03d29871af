package dev.sagan.writeups;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How a write-up is worded and marked up. All of these are warnings. */
final class WordingChecks {
    private static final int USUAL_BYTES = 24 * 1024;
    private static final List<Phrase> ANYWHERE = List.of(
            new Phrase("\\b([Ww]e|[Oo]urs?)\\b", Rule.VOICE, "Write in the first person singular, not \"%s\"."),
            new Phrase(
                    "(?i)\\b(interestingly|notably|importantly|surprisingly|let['’]s|it is worth noting|as you can see|in conclusion)\\b",
                    Rule.VOICE,
                    "Leave out \"%s\", and state the fact."),
            new Phrase("\\b(TBD|TODO)\\b", Rule.LOOSE_END, "Fill in this \"%s\", or write n/a."),
            new Phrase(
                    "\\{\\{(?=[^{}]*(\\.|$))",
                    Rule.LOOSE_END,
                    "This \"%s\" opens no placeholder that Sagan knows, so it is shown as it is."));
    private static final List<Phrase> IN_REPRODUCIBILITY = List.of(
            new Phrase(
                    "(?i)\\b(see config|default)\\b",
                    Rule.LOOSE_END,
                    "Give the value instead of \"%s\", or write n/a."),
            new Phrase(
                    "(?<![\\w/:.])(/(home|Users|tmp|workspace|root)|~)/",
                    Rule.LOOSE_END,
                    "Write paths relative to the repository, not from \"%s\"."));
    private static final Phrase MOVING_LINK = new Phrase(
            "/(blob|tree|resolve)/(main|master)\\b",
            Rule.LOOSE_END,
            "A link with \"%s\" will change. Link to a commit.");
    private static final Phrase REMOVED = new Phrase(
            "(?i)<(script|iframe|frame|object|embed|link|form)\\b",
            Rule.MARKUP,
            "\"%s\" has no effect: a result runs and loads nothing.");

    private record Phrase(Pattern pattern, Rule rule, String advice) {
        Phrase(String regex, Rule rule, String advice) {
            this(Pattern.compile(regex), rule, advice);
        }

        Stream<Remark> in(String text, IntUnaryOperator lineAt) {
            return pattern.matcher(text)
                    .results()
                    .map(found -> Remark.of(
                            rule, Part.BODY, lineAt.applyAsInt(found.start()), advice.formatted(found.group())));
        }
    }

    private WordingChecks() {}

    static List<Remark> of(Passage title, Body body) {
        List<Remark> remarks = new ArrayList<>();
        if (!Passage.plain(Part.TITLE, title.text().replaceFirst("^Exploratory\\. ", ""))
                .isOneSentence()) {
            remarks.add(title.remark(Rule.TITLE, "State the finding in one sentence."));
        }
        for (Passage passage : body.passages()) {
            Stream.concat(
                            ANYWHERE.stream(),
                            passage.zone() == Passage.Zone.REPRODUCIBILITY
                                    ? IN_REPRODUCIBILITY.stream()
                                    : Stream.empty())
                    .filter(phrase -> !passage.isCode())
                    .flatMap(phrase -> phrase.in(passage.text(), passage::lineAt))
                    .forEach(remarks::add);
        }
        Stream.of(MOVING_LINK, REMOVED)
                .flatMap(phrase -> phrase.in(body.marked(), offset -> Lines.at(body.marked(), offset)))
                .forEach(remarks::add);
        if (body.marked().getBytes(UTF_8).length > USUAL_BYTES) {
            remarks.add(Remark.of(
                    Rule.VOICE,
                    Part.BODY,
                    body.lastLine(),
                    "The body is longer than 24 KB. Cut it down to what a reader needs."));
        }
        return remarks;
    }
}
