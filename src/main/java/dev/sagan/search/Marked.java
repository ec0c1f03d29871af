package dev.sagan.search;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Plain text, in pieces that are or are not what was searched for. */
public record Marked(List<Piece> pieces) {
    public record Piece(String text, boolean matches) {}

    public static Marked plain(String text) {
        return new Marked(text.isEmpty() ? List.of() : List.of(new Piece(text, false)));
    }

    public String text() {
        return pieces.stream().map(Piece::text).collect(joining());
    }

    public boolean hasMatch() {
        return pieces.stream().anyMatch(Piece::matches);
    }
}
