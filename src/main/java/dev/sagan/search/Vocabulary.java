package dev.sagan.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.springframework.stereotype.Component;

/** Stems, completes and corrects the words of a query, by the words that the records have. */
@Component
class Vocabulary {
    private static final int SHORTEST_COMPLETED = 2;
    private static final int SHORTEST_CORRECTED = 4;
    private static final int SHORTEST_WITH_TWO_SLIPS = 8;
    private static final int MOST_COMPLETIONS = 12;
    private static final int MOST_NEIGHBOURS = 60;

    private final DSLContext db;

    Vocabulary(DSLContext db) {
        this.db = db;
    }

    /** Leaves out words like "the", unless there are no others. */
    List<Term> terms(Query query) {
        List<Term> terms = new ArrayList<>();
        for (Record row : db.fetch(
                "select word, tsvector_to_array(to_tsvector('english', word)) from unnest(?::text[]) word",
                (Object) query.words().toArray(String[]::new))) {
            String word = row.get(0, String.class);
            boolean isLast = query.unfinished() && word.equals(query.words().getLast());
            Term term = new Term(word, List.of(row.get(1, String[].class)), false, Set.of());
            if (Words.isUnspaced(word)) {
                term = new Term(word, term.stems(), true, Set.of());
            } else if (isLast && word.length() >= SHORTEST_COMPLETED) {
                term = completed(term);
            }
            terms.add(term);
        }
        return terms.stream().anyMatch(Term::isRequired)
                ? terms.stream().filter(Term::isRequired).toList()
                : terms.stream().filter(term -> !term.others().isEmpty()).toList();
    }

    /** The vocabulary has no hashes, so their starts are looked for in the index. A short number is meant as it stands. */
    private Term completed(Term term) {
        String word = term.word();
        if (word.chars().anyMatch(Character::isDigit)) {
            return new Term(word, term.stems(), word.length() >= 5, Set.of());
        }
        return term.or(db.fetch("""
                select stem from (select * from search.words where word >= ? and word < ? order by word limit 2000) starting
                group by stem
                order by (select documents from search.stems where stem = starting.stem) desc nulls last,
                         min(length(word)), stem
                limit ?""", word, word + Character.toString(Character.MAX_CODE_POINT), MOST_COMPLETIONS)
                .getValues(0, String.class));
    }

    /** Adds the words that hold it or are one slip away or, if there are none, those that are two away. */
    Term corrected(Term term) {
        String word = term.word();
        if (word.length() < SHORTEST_CORRECTED || Words.isUnspaced(word) || !Character.isLetter(word.codePointAt(0))) {
            return term;
        }
        var distance = new DamerauLevenshteinDistance(word.length() < SHORTEST_WITH_TWO_SLIPS ? 1 : 2);
        db.execute("set local pg_trgm.similarity_threshold = 0.2");
        // A slip in a short word can spoil nearly all of its trigrams, so those are also asked for by name.
        String nearby = """
                (select word, stem from search.words where word % ? order by similarity(word, ?) desc, word limit ?)
                union (select word, stem from search.words where word like ? order by length(word), word limit ?)
                union select word, stem from search.words where word = any(?)""";
        TreeMap<Integer, List<String>> stemsBySlips = new TreeMap<>();
        for (Record row :
                db.fetch(nearby, word, word, MOST_NEIGHBOURS, "%" + word + "%", MOST_COMPLETIONS, slips(word))) {
            String other = row.get(0, String.class);
            int slips = other.contains(word) ? 1 : distance.apply(word, other);
            if (slips > 0 && !other.equals(word)) {
                stemsBySlips.computeIfAbsent(slips, any -> new ArrayList<>()).add(row.get(1, String.class));
            }
        }
        return stemsBySlips.isEmpty() ? term : term.or(stemsBySlips.firstEntry().getValue());
    }

    private static String[] slips(String word) {
        List<String> slips = new ArrayList<>();
        boolean isShort = word.length() < SHORTEST_WITH_TWO_SLIPS && StringUtils.isAsciiPrintable(word);
        for (int at = 0; isShort && at < word.length(); at++) {
            String before = word.substring(0, at);
            String after = word.substring(at + 1);
            slips.add(before + after);
            if (!after.isEmpty()) {
                slips.add(before + after.charAt(0) + word.charAt(at) + after.substring(1));
            }
            for (char letter = 'a'; letter <= 'z'; letter++) {
                slips.add(before + letter + after);
                slips.add(before + letter + word.substring(at));
            }
        }
        return slips.toArray(String[]::new);
    }

    /** Knows every way in which these terms have been written. */
    Highlighter highlighter(List<Term> terms) {
        String[] stems = terms.stream()
                .flatMap(term -> Stream.concat(term.stems().stream(), term.others().stream()))
                .toArray(String[]::new);
        Map<String, String> stemByWord = new HashMap<>();
        db.fetch("select word, stem from search.words where stem = any(?)", (Object) stems)
                .forEach(row -> stemByWord.put(row.get(0, String.class), row.get(1, String.class)));
        return new Highlighter(terms, stemByWord);
    }
}
