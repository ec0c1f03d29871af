package dev.sagan.search;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
                    "(title || ' ' || array_to_string("
                            + (withRemarks ? "texts" : "trim_array(texts, cardinality(texts) - own_passages)")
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

    /** Ever wider sets of matches, each of which an index can find: the record that is named, then by where the words are. */
    List<Condition> tiers() {
        if (terms.isEmpty()) {
            return List.of(isNamed(), words());
        }
        Stream<Condition> partlyInTitle =
                terms.size() == 1 ? Stream.empty() : Stream.of(words().and("title_words @@ {0}", any()));
        Stream<Condition> best = Stream.of(
                isNamed(), DSL.condition("title_words @@ {0}", all("")), DSL.condition("gist @@ {0}", all("")));
        return Stream.concat(Stream.concat(best, partlyInTitle), Stream.of(words()))
                .toList();
    }

    /** Where the words are, whether they are there as typed, how often and how close together, and how little else the title says. */
    Field<Double> score() {
        if (terms.isEmpty()) {
            return DSL.field("100 * ({0})::int", Double.class, isNamed());
        }
        String asTyped = terms.stream()
                .map(term -> term.isRequired() ? new Term(term.word(), term.stems(), false, Set.of()) : term)
                .map(term -> term.query(""))
                .collect(joining(" & "));
        String sum = """
                (100 * ({0})::int
                 + case when title_words @@ {1} then 4 + 2.0 / (2 + length(title_words)) when gist @@ {1} then 2 else 0 end
                 + (title_words @@ {2})::int + (title_words @@ {3})::int + 0.5 * (words @@ {3})::int + ts_rank(words, {1}))""";
        return DSL.field(sum, Double.class, isNamed(), all(""), any(), tsquery(asTyped));
    }

    private Field<Object> any() {
        return tsquery(terms.stream().map(term -> term.query("")).collect(joining(" | ")));
    }

    private Field<Object> all(String weights) {
        return tsquery(terms.stream().map(term -> term.query(weights)).collect(joining(" & ")));
    }

    private static Field<Object> tsquery(String text) {
        return DSL.field("?::tsquery", text);
    }
}
