package dev.sagan.plans;

import java.util.Optional;
import java.util.regex.Pattern;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;

/** Names a plan. */
final class Titles {
    private static final int MAX_LENGTH = 300;
    private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.?!])(?<!\\b(?:e\\.g|i\\.e|vs|cf|al)\\.) ");

    private Titles() {}

    static String of(String text, String goal) {
        String title = heading(Markdown.parse(text)).map(Markdown::plainText).orElseGet(() -> firstSentence(goal));
        if (title.length() <= MAX_LENGTH) {
            return title;
        }
        int end = Character.isLowSurrogate(title.charAt(MAX_LENGTH - 1)) ? MAX_LENGTH - 2 : MAX_LENGTH - 1;
        return title.substring(0, end) + "…";
    }

    /** The plan's first heading, if it is at level 1 and is not that of a section. */
    static Optional<Node> heading(Markdown markdown) {
        return markdown.headings().stream()
                .findFirst()
                .filter(heading -> heading.getLevel() == 1)
                .map(Node.class::cast)
                .filter(heading -> !Markdown.plainText(heading).isEmpty()
                        && Heading.of(Markdown.plainText(heading)).isEmpty());
    }

    private static String firstSentence(String goal) {
        return Markdown.walk(Markdown.parse(goal).root()).stream()
                .filter(Paragraph.class::isInstance)
                .map(paragraph -> SENTENCE_END.split(Markdown.plainText(paragraph), 2)[0])
                .filter(sentence -> !sentence.isEmpty())
                .findFirst()
                .orElse("Untitled plan");
    }
}
