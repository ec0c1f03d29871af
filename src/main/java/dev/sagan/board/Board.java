package dev.sagan.board;

import static java.util.Objects.requireNonNull;

import dev.sagan.experiments.Column;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The cards in their columns. Reading it takes the same number of queries however many there are. */
@Service
public class Board {
    private static final int MOST_OPEN_CARDS = 50;
    private static final int MOST_CLOSED_CARDS = 6;

    /** A column, with the first of its {@code total} cards. */
    public record Lane(Column column, List<Tile> tiles, int total) {}

    public record Tile(Card card, Vitals vitals, @Nullable UUID projectId, List<String> tags) {}

    /** {@code tags} are those of all cards, shown or not. */
    public record View(List<Lane> lanes, List<String> tags) {}

    private final Listings listings;
    private final Cards cards;
    private final VitalsReader vitals;

    Board(Listings listings, Cards cards, VitalsReader vitals) {
        this.listings = listings;
        this.cards = cards;
        this.vitals = vitals;
    }

    public View read(BoardFilter filter) {
        List<Listing> all = listings.all();
        Map<Column, List<Listing>> admitted =
                admitted(all, filter).stream().collect(Collectors.groupingBy(Listing::column));
        List<Listing> shown = admitted.entrySet().stream()
                .flatMap(column -> column.getValue().stream()
                        .limit(Columns.isClosed(column.getKey()) ? MOST_CLOSED_CARDS : MOST_OPEN_CARDS))
                .toList();
        Map<Column, List<Tile>> tiles = tiles(shown).stream()
                .collect(Collectors.groupingBy(tile -> tile.card().column()));
        return new View(
                Arrays.stream(Column.values())
                        .map(column -> new Lane(
                                column,
                                tiles.getOrDefault(column, List.of()),
                                admitted.getOrDefault(column, List.of()).size()))
                        .toList(),
                all.stream()
                        .flatMap(listing -> listing.tags().stream())
                        .distinct()
                        .sorted()
                        .toList());
    }

    /** A page of one column, in the board's order. */
    public List<Tile> column(Column column, BoardFilter filter, int limit, int offset) {
        List<Listing> there = listings.all().stream()
                .filter(listing -> listing.column() == column)
                .toList();
        return tiles(admitted(there, filter).stream().skip(offset).limit(limit).toList());
    }

    public @Nullable UUID projectOf(Card card) {
        return listings.all().stream()
                .filter(listing -> listing.id().equals(card.id()))
                .findFirst()
                .map(Listing::projectId)
                .orElse(null);
    }

    /** A value that differs once any card's record or place has changed. */
    public int fingerprint() {
        return listings.all().hashCode();
    }

    private List<Listing> admitted(List<Listing> all, BoardFilter filter) {
        List<Listing> candidates = all.stream().filter(filter::admits).toList();
        if (filter.turn() == null) {
            return candidates;
        }
        Set<UUID> atTurn = cards
                .of(candidates.stream().filter(listing -> !listing.isAtRest()).toList())
                .stream()
                .filter(card -> filter.admits(card.turn()))
                .map(Card::id)
                .collect(Collectors.toSet());
        return candidates.stream()
                .filter(listing -> listing.isAtRest() || atTurn.contains(listing.id()))
                .toList();
    }

    private List<Tile> tiles(List<Listing> shown) {
        Map<UUID, Listing> byId = shown.stream().collect(Collectors.toMap(Listing::id, Function.identity()));
        Function<UUID, Vitals> vitalsOf = vitals.read(List.copyOf(byId.keySet()));
        return cards.of(shown).stream()
                .map(card -> {
                    Listing listing = requireNonNull(byId.get(card.id()));
                    return new Tile(card, vitalsOf.apply(card.id()), listing.projectId(), listing.tags());
                })
                .toList();
    }
}
