package dev.sagan.search;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One word of a query, and what counts as finding it.
 *
 * @param stems of the word itself; all must occur. None, for a word too common to be indexed
 * @param isPrefix whether any word that starts with it will do
 * @param others the stems of words that will do in its place: its completions or corrections
 */
record Term(String word, List<String> stems, boolean isPrefix, Set<String> others) {
    Term or(Collection<String> more) {
        return new Term(
                word,
                stems,
                isPrefix,
                Stream.concat(others.stream(), more.stream()).collect(Collectors.toSet()));
    }

    boolean isRequired() {
        return !stems.isEmpty();
    }

    /** As a {@code tsquery}, in text of these weights, or in any if there are none. */
    String query(String weights) {
        String suffix = weights.isEmpty() ? "" : ":" + weights;
        List<String> choices = new ArrayList<>();
        if (isRequired()) {
            choices.add(stems.stream().map(stem -> quote(stem) + suffix).collect(joining(" & ")));
        }
        if (isPrefix) {
            choices.add(quote(word) + ":*" + weights);
        }
        others.stream().sorted().forEach(stem -> choices.add(quote(stem) + suffix));
        return "(" + String.join(" | ", choices) + ")";
    }

    static String quote(String lexeme) {
        return "'" + lexeme.replace("\\", "\\\\").replace("'", "''") + "'";
    }
}
