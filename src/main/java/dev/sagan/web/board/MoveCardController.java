package dev.sagan.web.board;

import dev.sagan.access.Caller;
import dev.sagan.board.Card;
import dev.sagan.board.CardKind;
import dev.sagan.board.CardMoves;
import dev.sagan.board.Cards;
import dev.sagan.board.Places;
import dev.sagan.board.Step;
import dev.sagan.experiments.Column;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** A drag posts the same form as the menu. */
@Controller
@RequestMapping(BoardPage.PATH + "/{kind}/{id}")
class MoveCardController {
    private static final String TEMPLATE = "board/move";

    private final Pages pages;
    private final Cards cards;
    private final CardMoves moves;
    private final Places places;

    MoveCardController(Pages pages, Cards cards, CardMoves moves, Places places) {
        this.pages = pages;
        this.cards = cards;
        this.moves = moves;
        this.places = places;
    }

    @GetMapping
    ModelAndView menu(@PathVariable String kind, @PathVariable UUID id) {
        return pages.show(TEMPLATE, page(card(kind, id), null));
    }

    @PostMapping
    ModelAndView move(
            @PathVariable String kind,
            @PathVariable UUID id,
            @RequestParam String from,
            @RequestParam String to,
            @RequestParam(required = false) @Nullable UUID below,
            @RequestParam(defaultValue = "false") boolean confirmed,
            @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        Card card = card(kind, id);
        try {
            Column column = Coded.parse(Column.class, to);
            return switch (moves.require(card, Coded.parse(Column.class, from), column)) {
                case Step.Decision decision -> Pages.redirect(decision.href().get());
                case Step.Work work -> {
                    if (work.warning() != null && !confirmed) {
                        yield pages.show(
                                TEMPLATE,
                                page(card, new MoveCardPage.Pending(column, work.label(), work.warning(), below)));
                    }
                    places.put(
                            moves.make(card, work, Actor.user(caller.userId())).card(), below);
                    yield Pages.redirect(BoardPage.PATH);
                }
            };
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, page(card(kind, id), null), refusal);
        }
    }

    private Card card(String kind, UUID id) {
        return cards.get(Coded.parse(CardKind.class, kind), id);
    }

    private MoveCardPage page(Card card, MoveCardPage.@Nullable Pending pending) {
        return new MoveCardPage(card, moves.openTo(card), pending);
    }
}
