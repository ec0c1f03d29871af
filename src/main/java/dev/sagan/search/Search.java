package dev.sagan.search;

import dev.sagan.platform.Refusal;
import java.util.List;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** The one search, behind the box, the page, the API, the command line and the agents' tools. */
@Service
public class Search {
    public static final int LONGEST_QUERY = Query.LONGEST;
    public static final int MOST_HITS = 200;
    public static final int GREATEST_OFFSET = 100_000;

    private final DSLContext db;
    private final Indexer indexer;
    private final IndexReads reads;
    private final RecordKinds kinds;
    private final Conditions conditions;
    private final Vocabulary vocabulary;

    Search(
            DSLContext db,
            Indexer indexer,
            IndexReads reads,
            RecordKinds kinds,
            Conditions conditions,
            Vocabulary vocabulary) {
        this.db = db;
        this.indexer = indexer;
        this.reads = reads;
        this.kinds = kinds;
        this.conditions = conditions;
        this.vocabulary = vocabulary;
    }

    /**
     * The records that have every word or, if none has, those that have it in a near spelling. A filter without words lists
     * its records, last updated first.
     */
    public Hits find(String typed, Filter filter, Reader reader, int limit, int offset) {
        if (limit < 1 || limit > MOST_HITS || offset < 0 || offset > GREATEST_OFFSET) {
            throw Refusal.invalid("A search takes a limit from 1 to " + MOST_HITS + ", and an offset from 0 to "
                    + GREATEST_OFFSET + ".");
        }
        Query query = Query.parse(typed, filter);
        if (query.text().isEmpty() && query.filter().equals(Filter.NONE)) {
            return Hits.NONE;
        }
        Corpus corpus = corpus(query, reader);
        boolean indexing = !indexer.catchUp();
        return reads.call(() -> {
            List<Term> terms = vocabulary.terms(query);
            List<Corpus.Entry> entries = corpus.matching(terms, limit + 1, offset);
            if (entries.isEmpty()
                    && (offset == 0 || corpus.matching(terms, 1, 0).isEmpty())) {
                terms = corrected(terms, query, corpus);
                entries = corpus.matching(terms, limit + 1, offset);
            }
            Highlighter highlighter = vocabulary.highlighter(terms);
            List<Hit> hits = entries.stream()
                    .limit(limit)
                    .map(entry -> new Hit(
                            entry.found(),
                            highlighter.title(entry.found().title()),
                            highlighter.snippet(entry.found().title(), entry.passages())))
                    .toList();
            return new Hits(hits, entries.size() > limit, highlighter.corrections(), indexing);
        });
    }

    /** Corrects the words that no record has. If each is somewhere, any of them may be the slip. */
    private List<Term> corrected(List<Term> terms, Query query, Corpus corpus) {
        List<Term> unknown = terms.stream().filter(term -> !corpus.has(term)).toList();
        return terms.stream()
                .map(term -> (unknown.isEmpty() || unknown.contains(term)) && !query.isQuoted(term.word())
                        ? vocabulary.corrected(term)
                        : term)
                .toList();
    }

    private Corpus corpus(Query query, Reader reader) {
        Filter filter = query.filter();
        if (reader instanceof Reader.Guest guest) {
            if (!(filter.projects().isEmpty()
                    && filter.statuses().isEmpty()
                    && filter.tags().isEmpty()
                    && filter.outcomes().isEmpty())) {
                throw Refusal.invalid("A guest can filter by kind, after and before. Take the other filters out.");
            }
            return new GuestCorpus(db, kinds, query, conditions.of(filter), guest);
        }
        if (reader instanceof Reader.Agent agent) {
            Condition confined = conditions.of(Filter.of(agent.kind()).inProject(agent.project()));
            return new IndexCorpus(db, kinds, query, confined.and(conditions.of(filter)), false);
        }
        return new IndexCorpus(db, kinds, query, conditions.of(filter), true);
    }
}
