package dev.sagan.search;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/**
 * What a guest can read. The index has the owner's text, so it only proposes records. Each is then matched, ranked and quoted
 * by the guest's own view of it, as that is now.
 */
final class GuestCorpus implements Corpus {
    private static final int MOST_CANDIDATES = 100;

    private record Seen(Found found, IndexedText text) {}

    private record Scored(Seen seen, double score) {}

    private final DSLContext db;
    private final IndexCorpus index;
    private final Query query;
    private final Reader.Guest guest;
    private final Map<UUID, Optional<Seen>> views = new HashMap<>();

    GuestCorpus(DSLContext db, RecordKinds kinds, Query query, Condition filter, Reader.Guest guest) {
        Condition granted = DSL.condition(
                "(id = any({0}) or project_id = any({0}) or parent_id = any({0}))",
                DSL.val(guest.granted().toArray(UUID[]::new)));
        this.db = db;
        this.index = new IndexCorpus(db, kinds, query, filter.and(granted), true);
        this.query = query;
        this.guest = guest;
    }

    @Override
    public List<Entry> matching(List<Term> terms, int limit, int offset) {
        Matching matching = new Matching(query, terms, true);
        return seen(terms)
                .flatMap(seen ->
                        scored(
                                seen,
                                matching,
                                matching.words().or(matching.isNamed()).and(matching.wording()))
                                .stream())
                .sorted(Comparator.comparingDouble(Scored::score)
                        .thenComparing(scored -> scored.seen().found().updatedAt())
                        .reversed())
                .skip(offset)
                .limit(limit)
                .map(scored ->
                        new Entry(scored.seen().found(), scored.seen().text().passages()))
                .toList();
    }

    @Override
    public boolean has(Term term) {
        Matching matching = new Matching(query, List.of(term), true);
        return seen(List.of(term))
                .anyMatch(seen -> scored(seen, matching, matching.words()).isPresent());
    }

    private Stream<Seen> seen(List<Term> terms) {
        return index.candidates(terms, MOST_CANDIDATES).stream()
                .flatMap(found -> views.computeIfAbsent(found.id(), id -> view(found)).stream());
    }

    private Optional<Seen> view(Found found) {
        return found.entity().flatMap(guest.view()).map(document -> {
            IndexedText text = new IndexedText(document);
            return new Seen(
                    new Found(
                            found.kind(),
                            found.id(),
                            found.marker(),
                            text.title(),
                            document.href(),
                            null,
                            document.status(),
                            null,
                            null,
                            document.updatedAt()),
                    text);
        });
    }

    private Optional<Scored> scored(Seen seen, Matching matching, Condition condition) {
        IndexedText text = seen.text();
        return db.fetchOptional(
                        """
                with seen as materialized (
                    select {0}::text as marker, {1}::text as title, {2} as texts, true as is_long, {3} as words,
                           to_tsvector('english', {4}::text) as title_words, to_tsvector('english', {5}::text) as gist)
                select {6} from seen where {7}""",
                        DSL.val(seen.found().marker()),
                        DSL.val(text.title()),
                        DSL.val(text.passages().stream().map(Passage::text).toArray(String[]::new)),
                        DSL.field(IndexedText.VECTOR, text.byWeight().toArray()),
                        DSL.val(text.titleWords()),
                        DSL.val(text.gist()),
                        matching.score(),
                        condition)
                .map(row -> new Scored(seen, row.get(0, Double.class)));
    }
}
