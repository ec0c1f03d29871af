package dev.sagan.search;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Cuts text into the words that PostgreSQL then stems. Its own parser would keep {@code runs/lora_r8.json} whole, keep
 * accents, and take a sentence of Chinese for one word.
 */
final class Words {
    private static final int LONGEST = 64;
    private static final int FIRST_UNSPACED = 0x0E00;
    private static final Pattern NOT_SPELLING = Pattern.compile("[\\u0300-\\u036f]|[^\\p{L}\\p{M}\\p{N}.]");
    private static final Set<Character.UnicodeScript> UNSPACED = EnumSet.of(
            Character.UnicodeScript.HAN,
            Character.UnicodeScript.HIRAGANA,
            Character.UnicodeScript.KATAKANA,
            Character.UnicodeScript.HANGUL,
            Character.UnicodeScript.THAI,
            Character.UnicodeScript.LAO,
            Character.UnicodeScript.KHMER,
            Character.UnicodeScript.MYANMAR);

    /** {@code text} is in lower case and has no accents. The offsets are those of the word as written. */
    record Word(String text, int start, int end) {}

    private Words() {}

    /** A script without spaces gives each pair of neighbours, and the last character, so that every character starts a word. */
    static List<Word> in(String text) {
        return cut(text, true);
    }

    /** Without that last character, which may be followed by others where it is found. */
    static List<String> sought(String query) {
        return cut(query, false).stream().map(Word::text).toList();
    }

    static boolean isUnspaced(String word) {
        return isUnspaced(word.codePointAt(0));
    }

    private static List<Word> cut(String text, boolean withLast) {
        List<Word> words = new ArrayList<>();
        int at = 0;
        while (at < text.length()) {
            int first = text.codePointAt(at);
            if (!Character.isLetterOrDigit(first)) {
                at += Character.charCount(first);
                continue;
            }
            boolean unspaced = isUnspaced(first);
            int end = at;
            while (end < text.length() && continues(text, end, unspaced)) {
                end += Character.charCount(text.codePointAt(end));
            }
            if (unspaced) {
                addPairs(text, at, end, withLast, words);
            } else {
                add(text, at, end, words);
            }
            at = end;
        }
        return words;
    }

    private static boolean continues(String text, int at, boolean unspaced) {
        int character = text.codePointAt(at);
        if (character == '.') {
            return at + 1 < text.length()
                    && Character.isDigit(text.charAt(at - 1))
                    && Character.isDigit(text.charAt(at + 1));
        }
        return isMark(character) || (Character.isLetterOrDigit(character) && isUnspaced(character) == unspaced);
    }

    private static void addPairs(String text, int start, int end, boolean withLast, List<Word> words) {
        for (int at = start; at < end; at = after(text, at, end)) {
            int second = after(text, at, end);
            if (second < end || withLast || at == start) {
                add(text, at, second < end ? after(text, second, end) : end, words);
            }
        }
    }

    /** The end of the character that starts here, with its marks, or of the syllable that Hangul's letters spell. */
    private static int after(String text, int at, int end) {
        int next = at + Character.charCount(text.codePointAt(at));
        while (next < end
                && (isMark(text.codePointAt(next)) || (text.charAt(next) >= 0x1160 && text.charAt(next) <= 0x11FF))) {
            next += Character.charCount(text.codePointAt(next));
        }
        return next;
    }

    private static void add(String text, int start, int end, List<Word> words) {
        String word = fold(text.substring(start, end));
        if (word.length() > LONGEST) {
            word = word.substring(0, Character.isLowSurrogate(word.charAt(LONGEST)) ? LONGEST - 1 : LONGEST);
        }
        if (!word.isEmpty()) {
            words.add(new Word(word, start, end));
        }
    }

    private static String fold(String word) {
        if (StringUtils.isAsciiPrintable(word)) {
            return word.toLowerCase(Locale.ROOT);
        }
        String bare = NOT_SPELLING
                .matcher(Normalizer.normalize(word, Normalizer.Form.NFKD))
                .replaceAll("");
        return Normalizer.normalize(bare, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replace("ß", "ss")
                .replace('ς', 'σ');
    }

    private static boolean isMark(int character) {
        int type = Character.getType(character);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }

    private static boolean isUnspaced(int character) {
        return character >= FIRST_UNSPACED
                && (character == 'ー' || UNSPACED.contains(Character.UnicodeScript.of(character)));
    }
}
