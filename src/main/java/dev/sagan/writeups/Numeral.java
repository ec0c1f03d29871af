package dev.sagan.writeups;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A number in prose, with the words that say what it is a number of.
 *
 * @param text as written, with its sign and per cent sign
 * @param value the same for every spelling of its size: {@code 1e-4} and {@code 0.00010}
 * @param before up to two words, the nearest first: "rate", "learning" for "a learning rate of 0.1"
 * @param after up to three words: "random", "seed" for "12 random seeds were run"
 */
record Numeral(int offset, String text, String value, List<String> before, List<String> after) {
    private static final String MONTH = "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?"
            + "|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\\b\\.?";
    private static final String DAY = "(?:[12]\\d|3[01]|0?[1-9])(?:st|nd|rd|th)?";
    private static final String YEAR = "(?:19|20)\\d\\d";
    private static final String LETTER = "[\\p{IsLatin}\\p{IsGreek}\\p{IsCyrillic}]";
    private static final String WHOLE = "(?![.,]?\\d|\\s?%)";
    private static final String WORD_START = "(?<![\\p{L}\\d])(?<!\\d[.,])";

    /** Digits that name something, and measure nothing. */
    private static final List<Pattern> NAMES = Stream.of(
                    "\\bhttps?://\\S+",
                    "(?<![\\w./-])[\\w./-]+\\.(?:csv|tsv|jsonl?|ndjson|txt|md|py|sh|ya?ml|png|svg|pt|log|gz)\\b",
                    // Dates and citations
                    WORD_START + YEAR + "([-/])\\d\\d\\1\\d\\d(?:[T ]\\d\\d:\\d\\d(?::\\d\\d)?Z?)?" + WHOLE,
                    WORD_START + "(?:" + DAY + " " + MONTH + "(?: " + YEAR + WHOLE + ")?|" + MONTH + " (?:" + YEAR + "|"
                            + DAY + "(?:, " + YEAR + ")?)" + WHOLE + ")",
                    "(?:et al\\.?,? \\(?|\\b\\p{Lu}\\p{L}+(?:, | \\()|\\b(?:[Ii]n|[Ss]ince) )" + YEAR
                            + "[a-z]?(?=[);]|[.,](?!\\d)|$)",
                    "(?i)(?:arxiv:? ?\\d{4}\\.\\d{4,5}(?:v\\d+)?|\\bdoi:\\S+)",
                    // References, hashes and versions
                    "(?:#|\\b(?:[Ff]igure|Fig\\.|[Tt]able|[Ss]ection|Appendix|Eq\\.|Experiment|[Ii]ssue|[Vv]ersion) )\\d++"
                            + WHOLE,
                    WORD_START
                            + "(?:commit \\p{XDigit}{7,64}|(?=\\d*[a-df])[\\da-f]{7,64}|\\d+\\.\\d+\\.\\d+|v\\d+(?:\\.\\d+)*)\\b",
                    // The items of a list in a sentence, and the range of a share
                    "(?<=^|[:;,] |\\b(?:and|or) )\\([1-9]\\)(?= \\p{L})|\\bbetween 0 and 1" + WHOLE,
                    // The constants of a formula: where a sum starts, one over n, and one minus p
                    "(?<=_\\{\\p{L} ?= ?)[01](?=})|(?<=frac\\{)1(?=}\\{[\\p{L}\\\\])|" + WORD_START
                            + "1(?= ?[-+/] ?(?:\\p{L}(?![\\p{L}\\d])|\\\\\\p{L}))",
                    // TeX: a command is no part of a name, and an index or a square is no measurement.
                    "(?<=[\\p{L})])\\^(?:2|\\{2})" + WHOLE + "|(?<=\\p{L})_\\{\\d+}",
                    "\\\\(?!(?:[gl](?:eq?|t))(?!\\p{Alpha}))\\p{Alpha}+",
                    // H1, GPT-4, Llama-3.1-8B and pass@1, but not x3, acc-0.95 or up-12%
                    "(?<!" + LETTER + "|\\d|\\d-|\\\\)(?![xX]\\d)" + LETTER
                            + "++[-_@]?(?!0[.,]\\d)\\d\\w*+(?:[-.]\\w++){0,8}+(?!\\s?%)",
                    WORD_START + "(?:\\d+(?:\\.\\d+)?[Bb]|[1-4]D|\\d+(?:st|nd|rd|th|-shot|-bit))\\b")
            .map(Pattern::compile)
            .toList();

    private static final String SPELT =
            "\\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\p{L}{3,5}teen"
                    + "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[- ]\\p{L}{3,5})?|hundred)";
    private static final String PERCENT = "(?<percent>\\s?\\\\?%|\\s?per ?cent\\b)?";
    private static final Pattern TOKEN =
            Pattern.compile("(?i)(?<number>(?:(?<![\\p{L}\\p{Nd}])\\.)?\\p{Nd}++(?:[.\\u066B]\\p{Nd}++"
                    + "|,\\p{Nd}++(?!\\.\\p{Nd})|,\\p{Nd}{3}(?=\\.)){0,6}+(?:e[-+]?\\d{1,3}(?!\\d)|k\\b)?"
                    + "|" + SPELT
                    + "(?=[- ]?(?:per ?cent|points?\\b|fold\\b|times (?:as|\\p{L}+er|more|less)\\b))|\\btwice(?= as\\b))"
                    + PERCENT
                    + "|\\\\?\\p{L}++|\\S");
    private static final int LONGEST_LIST = 200;
    private static final Set<String> LIST_WORDS = Set.of(",", "and", "or", "to", "vs", "versus", "-", "–", "/");
    private static final Set<String> LINK_WORDS = Set.of(
            "of", "=", ":", "is", "was", "were", "are", "at", "a", "an", "the", "(", "[", "from", "set", "$", "\"", "{",
            "}");
    private static final Set<String> STOP_WORDS = Set.of(
            "in", "on", "by", "for", "with", "without", "across", "per", "as", "that", "which", "it", "i", "we", "be",
            "has", "had", "have", "each", "all", "about", "around", "only", "but", "when", "after", "before", "there",
            "this", "these");

    private record Token(int offset, String text, @Nullable String number, boolean percent) {
        boolean isWord() {
            return number == null
                    && text.matches("\\\\?\\p{L}+|[<>≤≥]")
                    && !LIST_WORDS.contains(text)
                    && !LINK_WORDS.contains(text)
                    && !STOP_WORDS.contains(text);
        }
    }

    static List<Numeral> in(String prose) {
        String text = prose;
        for (Pattern name : NAMES) {
            text = name.matcher(text)
                    .replaceAll(found -> (found.group().startsWith("\\") ? " " : "¤")
                            + " ".repeat(found.group().length() - 1));
        }
        List<Token> tokens = TOKEN.matcher(text)
                .results()
                .map(found -> new Token(
                        found.start(),
                        found.group().toLowerCase(Locale.ROOT),
                        found.group("number"),
                        found.group("percent") != null))
                .toList();
        List<Numeral> numerals = new ArrayList<>();
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            if (token.number() != null) {
                boolean negative = prose.substring(Math.max(0, token.offset() - 2), token.offset())
                        .matches("(?s)[^\\p{L}\\p{N}%]?-");
                numerals.add(new Numeral(
                        token.offset(),
                        (negative ? "-" : "")
                                + prose.substring(
                                        token.offset(),
                                        token.offset() + token.text().length()),
                        value(token.number()) + (token.percent() ? "%" : ""),
                        before(tokens.subList(0, at).reversed()),
                        after(tokens.subList(at + 1, tokens.size()))));
            }
        }
        return numerals;
    }

    static String stem(String word) {
        return word.toLowerCase(Locale.ROOT).replaceFirst("(?<=\\p{L}{2}[^s])s$", "");
    }

    private static String value(String number) {
        String plain = number.matches("[1-9]\\d{0,2}(,\\d{3})+(\\.\\d+)?")
                ? number.replace(",", "")
                : number.replace(',', '.');
        try {
            return new BigDecimal(plain.replaceFirst("(?i)k$", "e3"))
                    .stripTrailingZeros()
                    .toString();
        } catch (NumberFormatException spelt) {
            return number.toLowerCase(Locale.ROOT);
        }
    }

    /** Looks past the rest of a list, and then past words such as "of" and "is". */
    private static List<String> before(List<Token> leftwards) {
        int at = pastList(leftwards);
        while (at < leftwards.size() && LINK_WORDS.contains(leftwards.get(at).text())) {
            at++;
        }
        return words(leftwards.subList(at, leftwards.size()), 2);
    }

    private static List<String> after(List<Token> rightwards) {
        return words(rightwards.subList(pastList(rightwards), rightwards.size()), 3);
    }

    private static int pastList(List<Token> tokens) {
        int end = 0;
        for (int at = 0; at < Math.min(tokens.size(), LONGEST_LIST); at++) {
            Token token = tokens.get(at);
            if (token.number() == null && !LIST_WORDS.contains(token.text())) {
                break;
            }
            // A comma that joins no two numbers ends the clause.
            if (token.number() != null || (at == end && token.text().matches("-|to"))) {
                end = at + 1;
            }
        }
        return end;
    }

    private static List<String> words(List<Token> tokens, int most) {
        return tokens.stream()
                .limit(most)
                .takeWhile(Token::isWord)
                .map(token -> stem(token.text()))
                .toList();
    }
}
