package dev.sagan.search;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * A query as SQL, on any table with the text columns of {@code search.documents}.
 *
 * @param withRemarks whether comments and notes count
 */
record Matching(Query query, List<Term> terms, boolean withRemarks) {
    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]++");

    /** What the indexes can answer. A query of words like "the" alone is looked for in titles. */
    Condition words() {
        if (terms.isEmpty()) {
            boolean onlyPunctuation = query.words().isEmpty()
                    && query.unwanted().isEmpty()
                    && !query.text().isEmpty();
            Field<String> title = DSL.field(DSL.name("title"), String.class);
            return DSL.and((onlyPunctuation ? List.of(query.text()) : query.words())
                            .stream().map(title::containsIgnoreCase).toList())
                    .and(DSL.trueCondition());
        }
        return DSL.condition("words @@ {0}", all(withRemarks ? "" : "ABC"));
    }

    /** What needs each record's text to be read. */
    Condition wording() {
        List<Condition> all = new ArrayList<>();
        for (String phrase : query.phrases()) {
            List<String> words = Words.sought(phrase);
            if (!terms.isEmpty() && words.stream().noneMatch(Words::isUnspaced)) {
                all.add(DSL.condition(
                        "(is_long or numnode(phraseto_tsquery('english', {0}::text)) = 0"
                                + " or words @@ phraseto_tsquery('english', {0}::text))",
                        DSL.val(String.join(" ", words))));
            }
            all.add(DSL.condition(
                    "(title || ' ' || array_to_string(" + (withRemarks ? "texts" : "texts[1:own_passages]")
                            + ", ' ')) ~* ?",
                    PUNCTUATION
                            .splitAsStream(phrase)
                            .filter(word -> !word.isEmpty())
                            .collect(joining("[^[:alnum:]]*"))));
        }
        for (String unwanted : query.unwanted()) {
            all.add(DSL.condition(
                    "not " + (withRemarks ? "words" : "ts_filter(words, '{a,b,c}')")
                            + " @@ phraseto_tsquery('english', ?::text)",
                    unwanted));
        }
        return DSL.and(all).and(DSL.trueCondition());
    }

    Condition isNamed() {
        return DSL.condition(
                "lower(marker) = any(?::text[])", (Object) query.markers().toArray(String[]::new));
    }

    /** Cheap enough to work out for every match: how much of the query the title has, and whether the summary has the rest. */
    Field<Double> promise() {
        if (terms.isEmpty()) {
            return DSL.inline(0.0).cast(Double.class);
        }
        return DSL.field(
                "(case when title_words @@ {0} then 4 when gist @@ {0} then 2 else 0 end + (title_words @@ {1})::int)",
                Double.class,
                all(""),
                tsquery(terms.stream().map(term -> term.query("")).collect(joining(" | "))));
    }

    /** Adds whether the words are there as typed, how often and how close together, and how little else the title says. */
    Field<Double> score() {
        if (terms.isEmpty()) {
            return promise();
        }
        String asTyped = terms.stream()
                .map(term -> term.isRequired() ? new Term(term.word(), term.stems(), false, Set.of()) : term)
                .map(term -> term.query(""))
                .collect(joining(" & "));
        return DSL.field("""
                ({0} + (title_words @@ {2})::int + 0.5 * (words @@ {2})::int + ts_rank(words, {1})
                 + (title_words @@ {1})::int * 2.0 / (2 + length(title_words)))""", Double.class, promise(), all(""), tsquery(asTyped));
    }

    private Field<Object> all(String weights) {
        return tsquery(terms.stream().map(term -> term.query(weights)).collect(joining(" & ")));
    }

    private static Field<Object> tsquery(String text) {
        return DSL.field("?::tsquery", text);
    }
}
