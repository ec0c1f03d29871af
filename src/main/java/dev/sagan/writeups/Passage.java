package dev.sagan.writeups;

import static java.util.Objects.requireNonNullElse;

import java.text.Normalizer;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.nodes.Element;

/**
 * A paragraph, cell, heading or the like, as the reader sees it: markup gone, entities decoded, look-alike digits made plain, and
 * a mark for each binding.
 *
 * @param lines the source's line at each offset where it may change
 * @param block the element that it is directly in
 */
record Passage(Part part, Zone zone, String text, NavigableMap<Integer, Integer> lines, Element block) {
    private static final int SENTENCE_REACH = 500;
    private static final String NEXT_STEPS = "Next steps";
    private static final Pattern SENTENCE_END =
            Pattern.compile("(?<=[.!?])(?<!\\b(?:vs|al|e\\.g|i\\.e|Fig)\\.)\\s+(?=[\\p{Lu}\\p{Co}])");

    /** The part of a write-up that a passage belongs to. */
    enum Zone {
        SUMMARY,
        CAPTION,
        DESIGN,
        REPRODUCIBILITY,
        OTHER;

        /** Whether it is read, and quoted, without the rest. */
        boolean isHeadline() {
            return this == SUMMARY || this == CAPTION;
        }
    }

    static Passage plain(Part part, String text) {
        return new Passage(part, Zone.SUMMARY, normalised(text), new TreeMap<>(Map.of(0, 1)), new Element("p"));
    }

    static String normalised(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC)
                .replaceAll("\\p{Cf}", "")
                .replaceAll("[\\u2010\\u2011\\u2212]", "-");
    }

    Passage in(Zone other) {
        return new Passage(part, other, text, lines, block);
    }

    int lineAt(int offset) {
        return requireNonNullElse(lines.floorEntry(offset), lines.firstEntry()).getValue();
    }

    int line() {
        return lineAt(text.length() - text.stripLeading().length());
    }

    boolean isHeading() {
        return block.is("h1, h2, h3, h4, h5, h6");
    }

    boolean isNextStep() {
        return Stream.concat(Stream.of(block), block.parents().stream())
                .anyMatch(item ->
                        item.nameIs("li") && item.text().regionMatches(true, 0, NEXT_STEPS, 0, NEXT_STEPS.length()));
    }

    boolean isCode() {
        return block.nameIs("pre");
    }

    /** Of a sentence that never ends, only the part around the offset. */
    String sentenceAt(int offset) {
        int start = betweenCharacters(Math.max(0, offset - SENTENCE_REACH));
        int limit = betweenCharacters(Math.min(text.length(), offset + SENTENCE_REACH));
        Matcher end = SENTENCE_END.matcher(text).region(start, limit).useTransparentBounds(true);
        while (end.find()) {
            if (end.start() > offset) {
                return StringUtils.normalizeSpace(text.substring(start, end.start()));
            }
            start = end.end();
        }
        return StringUtils.normalizeSpace(text.substring(start, limit));
    }

    private int betweenCharacters(int offset) {
        return offset < text.length() && Character.isLowSurrogate(text.charAt(offset)) ? offset + 1 : offset;
    }

    boolean isOneSentence() {
        return !SENTENCE_END.matcher(text).find();
    }

    Remark remark(Rule rule, String message) {
        return Remark.of(rule, part, line(), message);
    }
}
