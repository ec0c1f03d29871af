package dev.sagan.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sagan.board.Card;
import dev.sagan.board.CardKind;
import dev.sagan.board.Whose;
import dev.sagan.experiments.Column;
import dev.sagan.inbox.InboxItem;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Texts;
import jakarta.validation.constraints.NotNull;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

final class PipelineJson {
    private PipelineJson() {}

    enum CardTone implements Coded {
        APPROVAL,
        WARNING,
        DANGER,
        RUNNING,
        SUCCESS,
        INFO,
        NEUTRAL
    }

    record BoardCard(
            String key,
            UUID id,
            CardKind kind,
            Column stage,
            @Nullable String marker,
            String title,
            @Nullable String detail,
            String status,
            @Nullable String project,
            @Nullable String ownerAction,
            Whose turn,
            Instant createdAt,
            Instant updatedAt,
            String href,
            CardTone tone) {
        static BoardCard of(Card card, @Nullable String project) {
            return new BoardCard(
                    card.kind().key(card.id()),
                    card.id(),
                    card.kind(),
                    card.column(),
                    Texts.blankToNull(card.label().marker()),
                    card.label().title(),
                    card.detail(),
                    card.status().code(),
                    project,
                    card.ask().map(InboxItem.Ask::label).orElse(null),
                    card.turn(),
                    card.createdAt(),
                    card.updatedAt(),
                    card.label().href(),
                    tone(card));
        }

        private static CardTone tone(Card card) {
            return switch (card.column()) {
                case APPROVAL -> CardTone.APPROVAL;
                case BLOCKED -> CardTone.DANGER;
                case RUNNING, FOLLOWUPS_RUNNING -> CardTone.RUNNING;
                case DONE -> CardTone.SUCCESS;
                case LATER, IDEA, ARCHIVED -> CardTone.NEUTRAL;
                case PLANNING, INTERPRETING, REVIEW, CLEAN_RESULTS ->
                    card.turn() == Whose.OWNER ? CardTone.WARNING : CardTone.INFO;
            };
        }
    }

    record BoardCards(List<BoardCard> cards) {}

    record CardMove(
            @NotNull UUID id,
            @NotNull CardKind kind,
            @NotNull String toStage,
            @Nullable String fromStage) {
        Column to() {
            Column column = column(toStage);
            // These two pairs of stages share a status.
            if (kind == CardKind.CLEAN_RESULT && column == Column.INTERPRETING) {
                return Column.CLEAN_RESULTS;
            }
            return kind == CardKind.TODO && column == Column.CLEAN_RESULTS ? Column.REVIEW : column;
        }

        @Nullable
        Column from() {
            return fromStage == null ? null : column(fromStage);
        }

        private static Column column(String stage) {
            return stage.equals("clarifying") ? Column.PLANNING : Coded.parse(Column.class, stage);
        }
    }

    record CardMoved(
            boolean ok,
            String message,
            BoardCard card,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            UUID agentRunId,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String removeKey) {}

    record BoardMoment(Instant at) {}
}
