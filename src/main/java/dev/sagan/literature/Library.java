package dev.sagan.literature;

import static dev.sagan.platform.schema.Tables.LIT_ITEMS;
import static dev.sagan.platform.schema.Tables.LIT_KEYS;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.references.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.OrderField;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads the library. {@link Accessions} adds to it. */
@Service
public class Library {
    public static final String PAGE = "/library";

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

    public int count(View view) {
        return db.fetchCount(LIT_ITEMS, matching(Query.of(view)));
    }

    static String formerKey(UUID id) {
        return "item:" + id;
    }

    private static Condition matching(Query query) {
        Condition condition = switch (query.view()) {
            case SUGGESTED -> LIT_ITEMS.SHELF.eq(LitItem.Shelf.SUGGESTED.code());
            case QUEUE -> LIT_ITEMS.QUEUE_POSITION.isNotNull();
            case KEPT -> LIT_ITEMS.SHELF.eq(LitItem.Shelf.KEPT.code());
            case DISMISSED -> LIT_ITEMS.SHELF.eq(LitItem.Shelf.DISMISSED.code());
            case ALL -> LIT_ITEMS.SHELF.ne(LitItem.Shelf.DISMISSED.code());
        };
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
