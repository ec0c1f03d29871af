package dev.sagan.search;

import java.util.List;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.impl.DSL;

/** The index, within a filter. */
final class IndexCorpus implements Corpus {
    /** Ranking reads a record's whole vector, so only this many of the most promising are ranked. The rest follow by date. */
    private static final int RANKED = 200;

    private final DSLContext db;
    private final RecordKinds kinds;
    private final Query query;
    private final Condition filter;
    private final boolean withRemarks;

    IndexCorpus(DSLContext db, RecordKinds kinds, Query query, Condition filter, boolean withRemarks) {
        this.db = db;
        this.kinds = kinds;
        this.query = query;
        this.filter = filter;
        this.withRemarks = withRemarks;
    }

    @Override
    public List<Entry> matching(List<Term> terms, int limit, int offset) {
        Matching matching = new Matching(query, terms, withRemarks);
        boolean wordingMatters = !query.phrases().isEmpty() || !query.unwanted().isEmpty();
        return db.fetch(
                        """
                with promising as (
                    select id, named, row_number() over () as place
                    from (select id, {0} as named from search.documents where ({1} or {0}) and {2}
                          order by named desc, {3} desc, updated_at desc, id
                          %s) sorted
                    where %s
                    limit {6}),
                page as (
                    select id, named, place, case when place <= {7} then {5} end as score
                    from promising join search.documents using (id)
                    order by named desc, score desc nulls last, place
                    limit {8} offset {9})
                select %s, own_passages, labels, anchors, texts
                from page join search.documents using (id)
                order by named desc, score desc nulls last, place""".formatted(
                                wordingMatters ? "offset 0" : "limit {6}",
                                wordingMatters ? "(select {4} from search.documents where id = sorted.id)" : "true",
                                Found.COLUMNS),
                        matching.isNamed(),
                        matching.words(),
                        filter,
                        matching.promise(),
                        matching.wording(),
                        matching.score(),
                        DSL.inline(Math.max(RANKED, offset + limit)),
                        DSL.inline(RANKED),
                        DSL.inline(limit),
                        DSL.inline(offset))
                .map(row -> new Entry(Found.read(row, kinds), passages(row)));
    }

    @Override
    public boolean has(Term term) {
        return db.fetchExists(
                DSL.table("search.documents"),
                new Matching(query, List.of(term), withRemarks).words().and(filter));
    }

    /** The most promising records that have the words, whatever their wording. */
    List<Found> candidates(List<Term> terms, int limit) {
        Matching matching = new Matching(query, terms, withRemarks);
        return db.fetch(
                        "select " + Found.COLUMNS + " from search.documents where ({1} or {0}) and {2}"
                                + " order by {0} desc, {3} desc, updated_at desc limit {4}",
                        matching.isNamed(),
                        matching.words(),
                        filter,
                        matching.promise(),
                        DSL.inline(limit))
                .map(row -> Found.read(row, kinds));
    }

    private List<Passage> passages(Record row) {
        int own = row.get("own_passages", Integer.class);
        String[] labels = row.get("labels", String[].class);
        String[] anchors = row.get("anchors", String[].class);
        String[] texts = row.get("texts", String[].class);
        return IntStream.range(0, withRemarks ? texts.length : own)
                .mapToObj(index -> new Passage(
                        index < own ? Passage.Weight.DETAIL : Passage.Weight.REMARK,
                        labels[index],
                        anchors[index],
                        texts[index]))
                .toList();
    }
}
