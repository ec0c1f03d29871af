package dev.sagan.board;

import static java.util.Objects.requireNonNull;

import dev.sagan.experiments.Column;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The cards in their columns. Reading it takes the same number of queries however many there are. */
@Service
public class Board {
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
        List<Listing> admitted = all.stream().filter(filter::admits).toList();
        List<Listing> shown = Stream.of(
                        admitted.stream().filter(listing -> listing.closedIn() == null),
                        closedIn(Column.DONE, admitted).limit(MOST_CLOSED_CARDS),
                        closedIn(Column.ARCHIVED, admitted).limit(MOST_CLOSED_CARDS))
                .flatMap(Function.identity())
                .toList();
        Map<UUID, Listing> byId = byId(shown);
        Map<Column, List<Tile>> columns = tiles(shown).stream()
                .filter(tile -> filter.admits(tile.card().turn()))
                .sorted(Comparator.comparing(Tile::card, order(byId)))
                .collect(Collectors.groupingBy(tile -> tile.card().column()));
        List<Lane> lanes = Arrays.stream(Column.values())
                .map(column -> {
                    List<Tile> tiles = columns.getOrDefault(column, List.of());
                    return new Lane(column, tiles, Math.max(tiles.size(), (int)
                            closedIn(column, admitted).count()));
                })
                .toList();
        return new View(
                lanes,
                all.stream()
                        .flatMap(listing -> listing.tags().stream())
                        .distinct()
                        .sorted()
                        .toList());
    }

    /** Of Done or Archived, last updated first. */
    public List<Tile> closed(Column column, BoardFilter filter, int limit, int offset) {
        return tiles(closedIn(column, listings.all())
                .filter(filter::admits)
                .skip(offset)
                .limit(limit)
                .toList());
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

    /** Cards that the owner has not placed come first, the latest arrival on top. */
    private static Comparator<Card> order(Map<UUID, Listing> listings) {
        return Comparator.<Card>comparingInt(card -> {
                    Listing listing = requireNonNull(listings.get(card.id()));
                    return listing.placedIn() == card.column() && listing.closedIn() == null ? listing.position() : -1;
                })
                .thenComparing(Card::since, Comparator.reverseOrder());
    }

    private List<Tile> tiles(List<Listing> shown) {
        Map<UUID, Listing> byId = byId(shown);
        Function<UUID, Vitals> vitalsOf = vitals.read(List.copyOf(byId.keySet()));
        return cards.of(shown).stream()
                .map(card -> {
                    Listing listing = requireNonNull(byId.get(card.id()));
                    return new Tile(card, vitalsOf.apply(card.id()), listing.projectId(), listing.tags());
                })
                .toList();
    }

    private static Map<UUID, Listing> byId(List<Listing> listings) {
        return listings.stream().collect(Collectors.toMap(Listing::id, Function.identity()));
    }

    private static Stream<Listing> closedIn(Column column, List<Listing> listings) {
        return listings.stream().filter(listing -> listing.closedIn() == column);
    }
}
