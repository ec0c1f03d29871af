package dev.sagan.web.ideation;

import dev.sagan.agents.AgentProviders;
import dev.sagan.ideation.IdeaCard;
import dev.sagan.inbox.Labels;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.literature.CitedPapers;
import dev.sagan.projects.Projects;
import dev.sagan.web.discussion.Discussions;
import org.springframework.stereotype.Component;

/** Gathers what a card's page shows. */
@Component
class IdeaCardPages {
    private final Projects projects;
    private final Beliefs beliefs;
    private final AgentProviders providers;
    private final Labels labels;
    private final Discussions discussions;
    private final CitedPapers cited;

    IdeaCardPages(
            Projects projects,
            Beliefs beliefs,
            AgentProviders providers,
            Labels labels,
            Discussions discussions,
            CitedPapers cited) {
        this.projects = projects;
        this.beliefs = beliefs;
        this.providers = providers;
        this.labels = labels;
        this.discussions = discussions;
        this.cited = cited;
    }

    IdeaCardPage of(IdeaCard card, IdeaCardPage.Form form) {
        return new IdeaCardPage(
                card,
                labels.of(card.source()),
                card.promotion() == null ? null : labels.of(card.promotion().entity()),
                form,
                projects.all(),
                beliefs.list(Beliefs.Filter.ALL, Integer.MAX_VALUE, 0).stream()
                        .filter(belief -> !belief.status().isPutAway())
                        .toList(),
                providers.problem().orElse(null),
                cited.in(card.text().bodyMd()),
                discussions.read(card.entity(), card.href()));
    }
}
