package dev.sagan.web.board;

import dev.sagan.board.Card;
import dev.sagan.board.CardKind;
import dev.sagan.board.Step;
import dev.sagan.experiments.Column;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The columns that a card can go to or, with a {@code pending} move, the question whether to make that. */
public record MoveCardPage(
        Card card, Map<Column, Step> steps, @Nullable Pending pending) {
    public record Pending(
            Column to,
            String label,
            String warning,
            @Nullable UUID below) {}

    public static String href(Card card) {
        return href(card.kind(), card.id());
    }

    public static String href(CardKind kind, UUID id) {
        return BoardPage.PATH + "/" + kind.code() + "/" + id;
    }
}
