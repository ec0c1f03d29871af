package dev.sagan.board;

import static dev.sagan.platform.schema.Tables.BOARD_PLACES;

import dev.sagan.experiments.Column;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.BoardPlacesRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The owner's order of the cards in a column. */
@Service
public class Places {
    private final DSLContext db;
    private final Transactions transactions;
    private final Changes changes;
    private final Board board;

    Places(DSLContext db, Transactions transactions, Changes changes, Board board) {
        this.db = db;
        this.transactions = transactions;
        this.changes = changes;
        this.board = board;
    }

    /** Puts a card right below another of its column, or else on top. A neighbour names the place even on a filtered board. */
    public void put(Card card, @Nullable UUID below) {
        if (Columns.isClosed(card.column())) {
            return;
        }
        transactions.run(() -> {
            db.execute("lock table {0} in exclusive mode", BOARD_PLACES);
            List<UUID> order = new ArrayList<>(board.read(BoardFilter.NONE).lanes().stream()
                    .filter(lane -> lane.column() == card.column())
                    .flatMap(lane -> lane.tiles().stream())
                    .map(tile -> tile.card().id())
                    .filter(id -> !id.equals(card.id()))
                    .toList());
            order.add(order.indexOf(below) + 1, card.id());
            store(order, card.column());
        });
    }

    void archive(Card card) {
        transactions.run(() -> store(List.of(card.id()), Column.ARCHIVED));
    }

    private void store(List<UUID> order, Column column) {
        db.batch(IntStream.range(0, order.size())
                        .mapToObj(position -> db.insertInto(BOARD_PLACES)
                                .set(new BoardPlacesRecord(order.get(position), column.code(), position))
                                .onConflict(BOARD_PLACES.RECORD_ID)
                                .doUpdate()
                                .setAllToExcluded())
                        .toList())
                .execute();
        changes.announce(order.getFirst());
    }
}
