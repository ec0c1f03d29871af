package dev.sagan.plans;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the word that a mistyped one was meant to be. */
final class Spelling {
    private Spelling() {}

    static Optional<String> nearest(String written, Collection<String> known) {
        String word = simplify(written);
        LevenshteinDistance distance = new LevenshteinDistance(word.length() < 4 ? 1 : 2);
        Function<String, Integer> edits = candidate -> distance.apply(word, simplify(candidate));
        return known.stream()
                .filter(candidate -> edits.apply(candidate) >= 0)
                .min(Comparator.comparing(edits))
                .or(() -> known.stream()
                        .filter(candidate ->
                                word.length() >= 3 && simplify(candidate).startsWith(word))
                        .findFirst());
    }

    /** A sentence that offers the nearest known word, or else lists them. */
    static String advice(String written, Collection<String> known) {
        return nearest(written, known)
                .map(word -> "Did you mean `" + word + "`?")
                .orElseGet(() -> "Use one of " + list(known) + ".");
    }

    static String list(Collection<String> words) {
        return words.stream()
                .limit(30)
                .map(word -> "`" + word + "`")
                .collect(Collectors.joining(", ", "", words.size() > 30 ? ", ..." : ""));
    }

    private static String simplify(String word) {
        return word.toLowerCase(Locale.ROOT).replaceAll("[ _-]", "");
    }

    /** Whether two names are one column to a verdict, which ignores letter case and how words are joined. */
    static boolean sameColumn(String first, String second) {
        return tidy(first.replaceAll("[\\h_-]+", " ")).equalsIgnoreCase(tidy(second.replaceAll("[\\h_-]+", " ")));
    }

    static String tidy(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC)
                .replaceAll("[\\h\\u200B\\uFEFF]", " ")
                .strip();
    }
}
