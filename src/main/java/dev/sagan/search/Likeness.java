package dev.sagan.search;

import dev.sagan.platform.Texts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.SQL;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/**
 * Ranks records by how much their title and summary resemble a text: the cosine of their stems, where a rare stem counts for
 * more, and so does one in a title. It checks no permission.
 */
@Service
public class Likeness {
    /** Below this, what two texts share is mostly chance. */
    public static final double RELATED = 0.15;

    private static final int LONGEST_TEXT = 20_000;
    private static final int MOST_WORDS = 200;
    private static final int MOST_STEMS_SOUGHT = 24;
    private static final int MOST_POSTINGS = 3_000;
    private static final int FEWEST_CANDIDATES = 30;
    private static final int MOST_COMMON_STEMS = 3;
    private static final int MOST_SHARED_WORDS = 6;
    private static final double TITLE_WEIGHT = 2;
    private static final Comparator<Stem> WEIGHTIEST_FIRST =
            Comparator.comparingDouble(Stem::weight).reversed();

    private record Stem(String stem, String word, int documents, double weight) {}

    private final DSLContext db;
    private final Indexer indexer;
    private final IndexReads reads;
    private final RecordKinds kinds;
    private final Conditions conditions;

    Likeness(DSLContext db, Indexer indexer, IndexReads reads, RecordKinds kinds, Conditions conditions) {
        this.db = db;
        this.indexer = indexer;
        this.reads = reads;
        this.kinds = kinds;
        this.conditions = conditions;
    }

    /** The most alike first. A record that shares no word is left out. */
    public List<Alike> rank(String title, @Nullable String body, Filter filter, int limit) {
        Condition within = conditions.of(filter);
        indexer.catchUp();
        return reads.call(() -> {
            int all = db.fetchSingle("select coalesce(max(documents), 0) from search.stems where stem = ''")
                    .get(0, Integer.class);
            Map<String, Stem> stems = stems(title, body == null ? "" : body, all);
            double length = Math.sqrt(stems.values().stream()
                    .mapToDouble(stem -> stem.weight() * stem.weight())
                    .sum());
            return candidates(stems.values(), within, Math.max(FEWEST_CANDIDATES, 2 * limit)).stream()
                    .map(row -> compare(row, stems, length, all))
                    .sorted(Comparator.comparingDouble(Alike::score)
                            .thenComparing(alike -> alike.found().updatedAt())
                            .reversed())
                    .limit(limit)
                    .toList();
        });
    }

    private Map<String, Stem> stems(String title, String body, int all) {
        Set<String> inTitle = new LinkedHashSet<>(Words.sought(PlainText.line(Texts.cut(title, LONGEST_TEXT))));
        String[] words = Stream.concat(
                        inTitle.stream(), Words.sought(PlainText.of(Texts.cut(body, LONGEST_TEXT))).stream())
                .distinct()
                .limit(MOST_WORDS)
                .toArray(String[]::new);
        Map<String, Stem> stems = new LinkedHashMap<>();
        for (Record row : db.fetch("""
                select stem, word, coalesce(documents, 0)
                from unnest(?::text[]) with ordinality written (word, place)
                     cross join unnest(tsvector_to_array(to_tsvector('english', word))) stem
                     left join search.stems using (stem)
                order by place""", (Object) words)) {
            String stem = row.get(0, String.class);
            String word = row.get(1, String.class);
            int documents = row.get(2, Integer.class);
            stems.putIfAbsent(stem, new Stem(stem, word, documents, weight(documents, all, inTitle.contains(word))));
        }
        return stems;
    }

    /** Rare stems are looked up in whole gists. A common one would bring in most of the index, so it is looked up in titles. */
    private List<Record> candidates(Collection<Stem> stems, Condition within, int limit) {
        List<Stem> rare = new ArrayList<>();
        List<Stem> common = new ArrayList<>();
        int postings = 0;
        for (Stem stem : stems.stream()
                .filter(stem -> stem.documents() > 0)
                .sorted(WEIGHTIEST_FIRST)
                .toList()) {
            if (rare.size() < MOST_STEMS_SOUGHT && postings + stem.documents() <= MOST_POSTINGS) {
                rare.add(stem);
                postings += stem.documents();
            } else if (common.size() < MOST_COMMON_STEMS) {
                common.add(stem);
            }
        }
        String best = """
                with best as (
                    select id from ({0} union all {1}) postings
                    group by id, updated_at, stems
                    order by sum(weight * (1 + in_title::int)) / sqrt(stems + 10) desc, updated_at desc
                    limit {2})
                select {3}, tsvector_to_array(title_words) as in_title, tsvector_to_array(gist) as stems,
                       array(select coalesce((select documents from search.stems where stems.stem = own.stem), 1)
                             from unnest(tsvector_to_array(gist)) own (stem)) as documents
                from best join search.documents using (id)""";
        return db.fetch(
                best,
                postings(rare, "gist", within),
                postings(common, "title_words", within),
                DSL.inline(limit),
                DSL.sql(Found.COLUMNS));
    }

    private static SQL postings(List<Stem> sought, String column, Condition within) {
        String having = """
                select id, updated_at, stems, in_title, weight
                from unnest({0}::tsquery[], {1}::float8[]) sought (query, weight),
                     lateral (select id, updated_at, length(gist) as stems, title_words @@ query as in_title
                              from search.documents where {2} @@ query and {3} offset 0) having_it""";
        return DSL.sql(
                having,
                DSL.val(sought.stream().map(stem -> Term.quote(stem.stem())).toArray(String[]::new)),
                DSL.val(sought.stream().map(Stem::weight).toArray(Double[]::new)),
                DSL.name(column),
                within);
    }

    private Alike compare(Record row, Map<String, Stem> stems, double length, int all) {
        List<String> inTitle = List.of(row.get("in_title", String[].class));
        String[] own = row.get("stems", String[].class);
        Integer[] documents = row.get("documents", Integer[].class);
        List<Stem> shared = new ArrayList<>();
        double product = 0;
        double squares = 0;
        for (int index = 0; index < own.length; index++) {
            double weight = weight(documents[index], all, inTitle.contains(own[index]));
            squares += weight * weight;
            Stem stem = stems.get(own[index]);
            if (stem != null) {
                product += weight * stem.weight();
                shared.add(stem);
            }
        }
        return new Alike(
                Found.read(row, kinds),
                Math.min(1, product / (length * Math.sqrt(squares))),
                shared.stream()
                        .sorted(WEIGHTIEST_FIRST)
                        .map(Stem::word)
                        .distinct()
                        .limit(MOST_SHARED_WORDS)
                        .toList());
    }

    /** Smoothed, so that in a lab with three records the words that they share still count. */
    private static double weight(int documents, int all, boolean inTitle) {
        return Math.log(1 + (all + 20.0) / (Math.max(documents, 1) + 2)) * (inTitle ? TITLE_WEIGHT : 1);
    }
}
