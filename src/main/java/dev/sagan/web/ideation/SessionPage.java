package dev.sagan.web.ideation;

import dev.sagan.ideation.IdeaCard;
import dev.sagan.ideation.IdeaSession;
import dev.sagan.ideation.Prompt;
import dev.sagan.inbox.Label;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code typed} is what the owner had written, if it was refused. */
public record SessionPage(IdeaSession session, Label source, List<Row> cards, Form typed) {
    /** {@code filedAs} is null until the card is promoted. */
    public record Row(IdeaCard card, @Nullable Label filedAs) {}

    public record Form(String answer, String prompt) {
        static final Form EMPTY = new Form("", "");
    }

    public static String origin(IdeaCard card) {
        return switch (card.author()) {
            case USER -> "Yours";
            case SAGAN -> "Sagan's suggestion";
            case AGENT -> "An agent's suggestion";
        };
    }

    public List<Row> kept() {
        return cards.stream()
                .filter(row -> row.card().state() != IdeaCard.State.ARCHIVED)
                .toList();
    }

    public List<Row> dismissed() {
        return cards.stream()
                .filter(row -> row.card().state() == IdeaCard.State.ARCHIVED)
                .toList();
    }

    /** The question that was being answered, or else the first that no card answers. Empty if there is none. */
    public String nextQuestion() {
        return !typed.answer().isEmpty()
                ? typed.prompt()
                : session.deck().stream()
                        .filter(prompt -> !isAnswered(prompt))
                        .map(Prompt::question)
                        .findFirst()
                        .orElse("");
    }

    public boolean isAnswered(Prompt prompt) {
        return cards.stream()
                .anyMatch(row -> prompt.question().equals(row.card().prompt()));
    }
}
