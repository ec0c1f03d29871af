package dev.sagan.mcp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.sagan.ideation.IdeaCard;
import dev.sagan.ideation.IdeaCards;
import dev.sagan.ideation.IdeaSession;
import dev.sagan.ideation.IdeaSessions;
import dev.sagan.ideation.Prompt;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lets the owner's agent think along: its ideas wait as cards, which the owner promotes or dismisses. */
@Component
class IdeationTools implements Tool.Source {
    enum Origin implements Coded {
        CLEAN_RESULT,
        BELIEF,
        LIT_ITEM,
        PROJECT
    }

    record Opening(
            @JsonPropertyDescription("The kind of record. A paper is a lit_item.") @NotNull
            Origin kind,

            @JsonPropertyDescription("Its id, which ends its url; for a project, its slug.") @NotBlank
            String id) {}

    record NewCard(
            @JsonPropertyDescription("From open_ideation.") @NotBlank
            String session,

            @JsonPropertyDescription("The question to be answered, in one line.")
            @NotBlank
            @Size(max = IdeaCard.LONGEST_TITLE)
            String title,

            @JsonPropertyDescription("What to vary, the control, the measure and what you expect, in Markdown.")
            @Size(max = IdeaCard.LONGEST_BODY)
            @Nullable
            String body) {}

    record CardRow(String title, IdeaCard.State state, String url) {}

    record Deck(UUID session, String url, List<Prompt> questions, List<CardRow> cards) {}

    private final Projects projects;
    private final IdeaSessions sessions;
    private final IdeaCards cards;

    IdeationTools(Projects projects, IdeaSessions sessions, IdeaCards cards) {
        this.projects = projects;
        this.sessions = sessions;
        this.cards = cards;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                new Tool<>(
                        "open_ideation",
                        Tool.Effect.ADDS,
                        Opening.class,
                        this::open,
                        "Get the questions to put to a result, belief, paper or project, and the idea cards so far. "
                                + "Archived ones were turned down."),
                new Tool<>(
                        "add_idea_card",
                        Tool.Effect.ADDS,
                        NewCard.class,
                        this::add,
                        "Leave an idea for the owner to promote or dismiss. No experiment is filed."));
    }

    private Deck open(Call call, Opening opening) {
        UUID id =
                opening.kind() == Origin.PROJECT ? projects.bySlug(opening.id()).id() : uuid(opening.id());
        IdeaSession session = sessions.resumeOrStart(
                new Entity(EntityKind.valueOf(opening.kind().name()), id), call.actor());
        return new Deck(
                session.id(),
                call.link(session.href()),
                session.deck(),
                cards.ofSession(session.id()).stream()
                        .map(card -> row(call, card))
                        .toList());
    }

    private CardRow add(Call call, NewCard card) {
        var text = new IdeaCard.Text(card.title(), requireNonNullElse(card.body(), ""));
        return row(call, cards.write(uuid(card.session()), text, null, IdeaCard.Author.AGENT));
    }

    private static CardRow row(Call call, IdeaCard card) {
        return new CardRow(card.text().title(), card.state(), call.link(card.href()));
    }

    private static UUID uuid(String text) {
        try {
            return UUID.fromString(text.strip());
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid("\"" + text + "\" is not an id. An id is a UUID.");
        }
    }
}
