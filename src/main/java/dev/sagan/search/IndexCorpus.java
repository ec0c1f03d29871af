package dev.sagan.search;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.impl.DSL;

/** The index, within a filter. */
final class IndexCorpus implements Corpus {
    /** Ranking reads a record's whole vector, so only this many of the most promising are ranked. The rest follow by date. */
    private static final int RANKED = 100;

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
        List<UUID> promising = promising(matching, matching.wording(), Math.max(RANKED, offset + limit));
        String page = """
                with page as (
                    select id, place, case when place <= {1} then {2} end as score
                    from unnest({0}) with ordinality promising (id, place) join search.documents using (id)
                    order by score desc nulls last, place
                    limit {3} offset {4})
                select {5}, own_passages, labels, anchors, texts
                from page join search.documents using (id)
                order by score desc nulls last, place""";
        return db.fetch(
                        page,
                        ids(promising),
                        DSL.inline(RANKED),
                        matching.score(),
                        DSL.inline(limit),
                        DSL.inline(offset),
                        DSL.sql(Found.COLUMNS))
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
        List<UUID> promising = promising(new Matching(query, terms, withRemarks), DSL.trueCondition(), limit);
        return db.fetch("select {0} from search.documents where id = any({1})", DSL.sql(Found.COLUMNS), ids(promising))
                .map(row -> Found.read(row, kinds));
    }

    /** Stops at the first tier that fills the list, so a word that every plan has is looked for only in titles. */
    private List<UUID> promising(Matching matching, Condition wording, int limit) {
        // Sorted first, so that no more texts are read than it takes to fill the list.
        String tierByDate = query.phrases().isEmpty() && query.unwanted().isEmpty()
                ? "select id from search.documents where {0} order by updated_at desc, id limit {2}"
                : """
                select id from (select id from search.documents where {0} order by updated_at desc, id offset 0) sorted
                where (select {1} from search.documents where id = sorted.id)
                limit {2}""";
        List<UUID> found = new ArrayList<>();
        for (Condition tier : matching.tiers()) {
            if (found.size() < limit) {
                Condition rest = tier.and(filter).and("id <> all({0})", ids(found));
                found.addAll(db.fetch(tierByDate, rest, wording, DSL.inline(limit - found.size()))
                        .getValues(0, UUID.class));
            }
        }
        return found;
    }

    private static Field<UUID[]> ids(List<UUID> ids) {
        return DSL.val(ids.toArray(UUID[]::new));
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
