package dev.sagan.discussion;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds a passage, which was selected on a page, in the Markdown that the page was made from. */
public final class Quotes {
    private static final Pattern TAG_OR_LINK_TARGET = Pattern.compile("</?[a-zA-Z][^<>]*>|(?<=])\\([^()\\s]*\\)");
    private static final Pattern MARKUP = Pattern.compile("(?m)^ *(?:[-+]|\\d+\\.) |[*_`#>|\\\\\\[\\]]");
    private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}]+");
    private static final Pattern PUNCTUATION_AROUND = Pattern.compile("^\\p{P}+|\\p{P}+$");
    private static final int MOST_CHANGED_PERCENT = 40;
    private static final int MOST_WORDS_TO_FULL_STOP = 12;

    private Quotes() {}

    /** Wherever it has moved to, and however it is now wrapped, emphasised or capitalised. */
    public static boolean isIn(String markdown, String quote) {
        String wanted = String.join("", words(quote)).toLowerCase(Locale.ROOT);
        return !wanted.isEmpty()
                && String.join("", words(markdown)).toLowerCase(Locale.ROOT).contains(wanted);
    }

    /** The passage that the fewest changes of words turn the quote into, if most of it is left (Sellers' algorithm). */
    static Optional<String> nearest(String markdown, String quote) {
        List<String> text = words(markdown);
        List<String> wanted = words(quote).stream().map(Quotes::stem).toList();
        Match[] column = IntStream.rangeClosed(0, wanted.size())
                .mapToObj(missing -> new Match(0, 0, missing, 0))
                .toArray(Match[]::new);
        Match best = column[wanted.size()];
        for (int end = 1; end <= text.size(); end++) {
            String word = stem(text.get(end - 1));
            Match diagonal = column[0];
            column[0] = new Match(end, end, 0, 0);
            for (int index = 1; index < column.length; index++) {
                Match replaced = word.equals(wanted.get(index - 1)) ? diagonal.keeping(end) : diagonal.changing(end);
                diagonal = column[index];
                column[index] = replaced.orCloser(diagonal.changing(end)).orCloser(column[index - 1].changing(end));
            }
            Match here = column[wanted.size()];
            // Of two that start together and are as close, the longer takes in a last word that was replaced.
            best = here.start() == best.start() ? here.orCloser(best) : best.orCloser(here);
        }
        if (wanted.isEmpty() || best.changes() * 100 > wanted.size() * MOST_CHANGED_PERCENT) {
            return Optional.empty();
        }
        return Optional.of(String.join(
                " ", text.subList(best.start(), endsSentence(quote) ? endOfSentence(text, best.end()) : best.end())));
    }

    /** Where the sentence ends that is under way at {@code end}, if that is soon. A new ending may be longer than the old. */
    private static int endOfSentence(List<String> text, int end) {
        return IntStream.rangeClosed(end, Math.min(text.size(), end + MOST_WORDS_TO_FULL_STOP))
                .filter(index -> endsSentence(text.get(index - 1)))
                .findFirst()
                .orElse(end);
    }

    private static boolean endsSentence(String text) {
        return text.endsWith(".") || text.endsWith("?") || text.endsWith("!");
    }

    private record Match(int start, int end, int changes, int kept) {
        Match keeping(int newEnd) {
            return new Match(start, newEnd, changes, kept + 1);
        }

        Match changing(int newEnd) {
            return new Match(start, newEnd, changes + 1, kept);
        }

        Match orCloser(Match other) {
            return other.changes < changes || (other.changes == changes && other.kept > kept) ? other : this;
        }
    }

    private static List<String> words(String markdown) {
        String plain = MARKUP.matcher(TAG_OR_LINK_TARGET.matcher(markdown).replaceAll(""))
                .replaceAll("");
        return SPACE.splitAsStream(plain).filter(word -> !word.isEmpty()).toList();
    }

    private static String stem(String word) {
        return PUNCTUATION_AROUND.matcher(word).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
