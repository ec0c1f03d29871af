package dev.sagan.literature;

import static dev.sagan.platform.schema.Tables.LIT_ITEMS;
import static dev.sagan.platform.schema.Tables.LIT_KEYS;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.references.Identifier;
import dev.sagan.references.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.JSONB;
import org.jooq.OrderField;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads the library. {@link Accessions} adds to it. */
@Service
public class Library {
    public static final String PAGE = "/library";
    /** How long a suggestion is offered. After that it is only among all papers. */
    public static final Duration FRESH = Duration.ofDays(14);

    public enum View implements Coded {
        /** Best first. */
        SUGGESTED,
        QUEUE,
        KEPT,
        DISMISSED,
        /** Kept or suggested. */
        ALL
    }

    /** Each word of {@code words} must be in the title, the authors, the tags or an id. */
    public record Query(View view, LitItem.@Nullable ReadState readState, String words) {
        public static Query of(View view) {
            return new Query(view, null, "");
        }
    }

    private final DSLContext db;

    Library(DSLContext db) {
        this.db = db;
    }

    /** The id of an item that was merged into another gives that other. */
    public Optional<LitItem> find(UUID id) {
        return db.fetchOptional(LIT_ITEMS, LIT_ITEMS.ID.eq(id))
                .map(ItemRows::read)
                .or(() -> knownAs(formerKey(id)));
    }

    public LitItem get(UUID id) {
        return find(id).orElseThrow(() -> Refusal.notFound("There is no paper " + id + " in the library."));
    }

    public Optional<LitItem> knownAs(String key) {
        return db.fetchOptional(
                        LIT_ITEMS,
                        LIT_ITEMS.ID.eq(
                                DSL.select(LIT_KEYS.ITEM_ID).from(LIT_KEYS).where(LIT_KEYS.KEY.eq(key))))
                .map(ItemRows::read);
    }

    /** By its id in the library, an arXiv id, a DOI or an address. */
    public LitItem named(String typed) {
        return (typed.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")
                        ? find(UUID.fromString(typed))
                        : Identifier.parse(typed).map(Identifier::key).flatMap(this::knownAs))
                .orElseThrow(() -> Refusal.notFound("The library has no paper " + Texts.cut(typed, 80)
                        + ". Name it by its id, arXiv id, DOI or address."));
    }

    Optional<LitItem> titled(String title) {
        return db.selectFrom(LIT_ITEMS)
                .where(LIT_ITEMS.TITLE.equalIgnoreCase(title))
                .limit(1)
                .fetchOptional(ItemRows::read);
    }

    public List<LitItem> list(Query query, int limit, int offset) {
        List<OrderField<?>> order = new ArrayList<>();
        if (query.view() == View.QUEUE) {
            order.add(LIT_ITEMS.QUEUE_POSITION);
        } else if (query.view() == View.SUGGESTED) {
            order.add(LIT_ITEMS.SCORE.desc().nullsLast());
        }
        order.add(LIT_ITEMS.CREATED_AT.desc());
        return db.selectFrom(LIT_ITEMS)
                .where(matching(query))
                .orderBy(order)
                .limit(limit)
                .offset(offset)
                .fetch(ItemRows::read);
    }

    /** Those that their ranking relates to this belief, experiment or project, best first. */
    public List<LitItem> bearingOn(UUID recordId, int limit) {
        JSONB bearing = Json.toColumn(List.of(Map.of("entity", Map.of("id", recordId))));
        return db.selectFrom(LIT_ITEMS)
                .where(
                        in(View.KEPT).or(in(View.SUGGESTED)),
                        DSL.condition("{0} @> {1}", LIT_ITEMS.BEARINGS, DSL.val(bearing)))
                .orderBy(LIT_ITEMS.SCORE.desc(), LIT_ITEMS.CREATED_AT.desc())
                .limit(limit)
                .fetch(ItemRows::read);
    }

    public int count(View view) {
        return db.fetchCount(LIT_ITEMS, in(view));
    }

    static String formerKey(UUID id) {
        return "item:" + id;
    }

    static Condition in(View view) {
        return switch (view) {
            case SUGGESTED ->
                LIT_ITEMS
                        .SHELF
                        .eq(LitItem.Shelf.SUGGESTED.code())
                        .and(LIT_ITEMS.CREATED_AT.gt(Instant.now().minus(FRESH)));
            case QUEUE -> LIT_ITEMS.QUEUE_POSITION.isNotNull();
            case KEPT -> LIT_ITEMS.SHELF.eq(LitItem.Shelf.KEPT.code());
            case DISMISSED -> LIT_ITEMS.SHELF.eq(LitItem.Shelf.DISMISSED.code());
            case ALL -> LIT_ITEMS.SHELF.ne(LitItem.Shelf.DISMISSED.code());
        };
    }

    static Condition matching(Query query) {
        Condition condition = in(query.view());
        if (query.readState() != null) {
            condition = condition.and(LIT_ITEMS.READ_STATE.eq(query.readState().code()));
        }
        Field<String> text = DSL.field(
                "concat_ws(' ', {0}, array_to_string({1} || {2}, ' '), {3}, {4})",
                String.class, LIT_ITEMS.TITLE, LIT_ITEMS.AUTHORS, LIT_ITEMS.TAGS, LIT_ITEMS.ARXIV_ID, LIT_ITEMS.DOI);
        return condition.and(DSL.and(Stream.of(Words.line(query.words()).split(" "))
                .filter(word -> !word.isEmpty())
                .map(text::containsIgnoreCase)
                .toList()));
    }
}
