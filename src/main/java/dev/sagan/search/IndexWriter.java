package dev.sagan.search;

import static java.util.stream.Collectors.toMap;

import dev.sagan.platform.Texts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Writes documents, and keeps the vocabulary and the stems' counts in step. Only the {@link Indexer}'s thread calls it. */
@Component
class IndexWriter {
    private static final int LONGEST_FINDING = 300;
    // Hashes and measurements would swamp the vocabulary, and nobody wants them corrected.
    private static final Pattern SPELLED = Pattern.compile("(?=.{2,32}$)\\p{L}[\\p{L}\\p{M}]*+\\d{0,3}");
    // A vector keeps 16,383 positions, and 255 of any one word.
    private static final String INSERT = """
            insert into search.documents (
                project_id, parent_id, updated_at, status, outcome, finding, tags, href,
                id, kind, marker, title, text_sha256, own_passages, labels, anchors, texts, title_words, gist, words, is_long)
            select ?::uuid, ?::uuid, ?::timestamptz, ?::text, ?::text, ?::text, ?::text[], ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,
                   strip(to_tsvector('english', ?::text)), strip(to_tsvector('english', ?::text)), words,
                   exists (select from unnest(words) where cardinality(positions) >= 255 or 16383 = any(positions))
            from (select\s""" + IndexedText.VECTOR + " as words offset 0) vector";

    private final DSLContext db;

    IndexWriter(DSLContext db) {
        this.db = db;
    }

    /** Of these ids, the ones with no document leave the index. */
    void replace(RecordKind kind, Collection<UUID> ids, List<Document> documents) {
        Map<UUID, String> fingerprints = db
                .fetch(
                        "select id, text_sha256 from search.documents where id = any(?) and kind = ?",
                        ids.toArray(UUID[]::new),
                        kind.code())
                .stream()
                .collect(toMap(row -> row.get(0, UUID.class), row -> row.get(1, String.class)));
        List<Document> rewritten = new ArrayList<>();
        for (Document document : documents) {
            if (IndexedText.fingerprint(document).equals(fingerprints.get(document.id()))) {
                fingerprints.remove(document.id());
                describe(document);
            } else {
                rewritten.add(document);
            }
        }
        UUID[] outdated = fingerprints.keySet().toArray(UUID[]::new);
        countStems(outdated, -1);
        db.execute("delete from search.documents where id = any(?)", (Object) outdated);
        Set<String> vocabulary = new HashSet<>();
        for (Document document : rewritten) {
            IndexedText text = new IndexedText(document);
            insert(kind, document, text);
            vocabulary.addAll(text.vocabulary());
        }
        countStems(rewritten.stream().map(Document::id).toArray(UUID[]::new), 1);
        learn(vocabulary);
    }

    private void describe(Document document) {
        db.execute("""
                update search.documents
                set (project_id, parent_id, updated_at, status, outcome, finding, tags, href)
                  = (?::uuid, ?::uuid, ?::timestamptz, ?::text, ?::text, ?::text, ?::text[], ?)
                where id = ?""", Stream.concat(facts(document), Stream.of(document.id())).toArray());
    }

    private void insert(RecordKind kind, Document document, IndexedText text) {
        List<Passage> passages = text.passages();
        Stream<Object> values = Stream.of(
                document.id(),
                kind.code(),
                document.marker(),
                text.title(),
                IndexedText.fingerprint(document),
                passages.stream()
                        .filter(passage -> passage.weight() != Passage.Weight.REMARK)
                        .count(),
                passages.stream().map(Passage::label).toArray(String[]::new),
                passages.stream().map(Passage::anchor).toArray(String[]::new),
                passages.stream().map(Passage::text).toArray(String[]::new),
                text.titleWords(),
                text.gist());
        db.execute(
                INSERT,
                Stream.concat(Stream.concat(facts(document), values), text.byWeight().stream())
                        .toArray());
    }

    private static Stream<@Nullable Object> facts(Document document) {
        return Stream.of(
                document.projectId(),
                document.parentId(),
                document.updatedAt().toString(),
                document.status(),
                document.outcome() == null ? null : document.outcome().code(),
                document.finding() == null ? null : Texts.cut(PlainText.of(document.finding()), LONGEST_FINDING),
                document.tags().stream()
                        .map(tag -> PlainText.line(tag).toLowerCase(Locale.ROOT))
                        .toArray(String[]::new),
                document.href());
    }

    private void countStems(UUID[] ids, int sign) {
        if (ids.length > 0) {
            db.execute("""
                    insert into search.stems
                    select stem, ? * count(*) from search.documents, unnest(tsvector_to_array(gist) || array['']) stem
                    where id = any(?) group by stem
                    on conflict (stem) do update set documents = stems.documents + excluded.documents""", sign, ids);
        }
    }

    private void learn(Set<String> vocabulary) {
        String[] words = vocabulary.stream()
                .filter(word -> !Words.isUnspaced(word) && SPELLED.matcher(word).matches())
                .toArray(String[]::new);
        if (words.length > 0) {
            db.execute("""
                    insert into search.words
                    select word, stem
                    from (select word from unnest(?) word where not exists (select from search.words known where known.word = word.word)
                          offset 0) unknown,
                         unnest(tsvector_to_array(to_tsvector('english', word))) stem
                    on conflict do nothing""", (Object) words);
        }
    }
}
