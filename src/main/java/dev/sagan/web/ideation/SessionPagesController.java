package dev.sagan.web.ideation;

import dev.sagan.access.Caller;
import dev.sagan.ideation.IdeaCard;
import dev.sagan.ideation.IdeaCards;
import dev.sagan.ideation.IdeaSession;
import dev.sagan.ideation.IdeaSessions;
import dev.sagan.ideation.Seeds;
import dev.sagan.ideation.Suggestions;
import dev.sagan.inbox.Labels;
import dev.sagan.platform.Refusal;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.Pages;
import java.util.List;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/ideation")
class SessionPagesController {
    private static final String TEMPLATE = "ideation/session";
    private static final int STARTS_OF_A_KIND = 3;

    private final Pages pages;
    private final IdeaSessions sessions;
    private final IdeaCards cards;
    private final Suggestions suggestions;
    private final Seeds seeds;
    private final Labels labels;

    SessionPagesController(
            Pages pages, IdeaSessions sessions, IdeaCards cards, Suggestions suggestions, Seeds seeds, Labels labels) {
        this.pages = pages;
        this.sessions = sessions;
        this.cards = cards;
        this.suggestions = suggestions;
        this.seeds = seeds;
        this.labels = labels;
    }

    @GetMapping
    ModelAndView list(@RequestParam(defaultValue = "1") int page) {
        Paged<IdeaSession> shown = Paged.read("/ideation", page, sessions::list);
        List<IdeaCard> theirs =
                cards.ofSessions(shown.items().stream().map(IdeaSession::id).toList());
        return pages.show(
                "ideation/list",
                new SessionsPage(
                        shown.map(session -> new SessionsPage.Row(
                                session,
                                count(theirs, session, IdeaCard.State.DRAFT),
                                count(theirs, session, IdeaCard.State.PROMOTED))),
                        seeds.recent(STARTS_OF_A_KIND).stream().map(labels::of).toList()));
    }

    @PostMapping
    ModelAndView start(@RequestParam EntityKind kind, @RequestParam UUID id, @AuthenticationPrincipal Caller caller) {
        return Pages.redirect(sessions.resumeOrStart(new Entity(kind, id), Actor.user(caller.userId()))
                .href());
    }

    @GetMapping("/{id}")
    ModelAndView show(@PathVariable UUID id) {
        return pages.show(TEMPLATE, page(id, SessionPage.Form.EMPTY));
    }

    @PostMapping("/{id}/cards")
    ModelAndView write(@PathVariable UUID id, SessionPage.Form form) {
        try {
            cards.write(id, IdeaCard.Text.of(form.answer()), form.prompt(), IdeaCard.Author.USER);
            return Pages.redirect(IdeaSession.hrefOf(id));
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, page(id, form), refusal);
        }
    }

    @PostMapping("/{id}/suggest")
    ModelAndView suggest(@PathVariable UUID id) {
        return Pages.redirect(suggestions.ask(id).href());
    }

    @PostMapping("/{id}/notes")
    ModelAndView saveNotes(@PathVariable UUID id, @RequestParam(defaultValue = "") String notes) {
        return Pages.redirect(sessions.change(id, notes, null).href());
    }

    @PostMapping("/{id}/status")
    ModelAndView setStatus(@PathVariable UUID id, @RequestParam IdeaSession.Status status) {
        return Pages.redirect(sessions.change(id, null, status).href());
    }

    private SessionPage page(UUID id, SessionPage.Form typed) {
        IdeaSession session = sessions.get(id);
        return new SessionPage(
                session,
                labels.of(session.source()),
                cards.ofSession(id).stream()
                        .map(card -> new SessionPage.Row(
                                card,
                                card.promotion() == null
                                        ? null
                                        : labels.of(card.promotion().entity())))
                        .toList(),
                typed);
    }

    private static long count(List<IdeaCard> cards, IdeaSession session, IdeaCard.State state) {
        return cards.stream()
                .filter(card -> card.sessionId().equals(session.id()) && card.state() == state)
                .count();
    }
}
