package dev.sagan.ideation;

import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Status;
import dev.sagan.knowledge.LinkType;
import dev.sagan.knowledge.Links;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.Timeline;
import dev.sagan.todos.TodoDetails;
import dev.sagan.todos.TodoStatus;
import dev.sagan.todos.Todos;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Files a card as an experiment or a task, linked to what it came from. Nothing starts. */
@Service
public class Promotions {

    /** Only an experiment has a belief. */
    public record Filing(
            IdeaCard.Target target,
            @Nullable UUID projectId,
            @Nullable UUID beliefId) {
        /** What is null stays as it is. */
        public Filing overriddenBy(@Nullable UUID project, @Nullable UUID belief) {
            return new Filing(target, project == null ? projectId : project, belief == null ? beliefId : belief);
        }
    }

    private final Transactions transactions;
    private final IdeaCards cards;
    private final Seeds seeds;
    private final Projects projects;
    private final Experiments experiments;
    private final Todos todos;
    private final Links links;
    private final Timeline timeline;

    Promotions(
            Transactions transactions,
            IdeaCards cards,
            Seeds seeds,
            Projects projects,
            Experiments experiments,
            Todos todos,
            Links links,
            Timeline timeline) {
        this.transactions = transactions;
        this.cards = cards;
        this.seeds = seeds;
        this.projects = projects;
        this.experiments = experiments;
        this.todos = todos;
        this.links = links;
        this.timeline = timeline;
    }

    /** With the project and belief of the card's source. An installation's only project stands in for none. */
    public Filing usualFor(IdeaCard card, IdeaCard.Target target) {
        Seed seed = seeds.of(card.source());
        List<Project> all = projects.all();
        return new Filing(
                target,
                seed.projectId() == null && all.size() == 1 ? all.getFirst().id() : seed.projectId(),
                seed.beliefId());
    }

    public IdeaCard.Promotion promote(UUID cardId, Filing filing, Actor actor) {
        return transactions.call(() -> {
            IdeaCard card = cards.lock(cardId);
            card.requireNotPromoted();
            UUID projectId = filing.projectId() == null
                    ? null
                    : projects.get(filing.projectId()).id();
            String title = card.text().title();
            String body = body(card);
            UUID id = filing.target() == IdeaCard.Target.EXPERIMENT
                    ? experiments
                            .create(
                                    Details.of(title, body, null, projectId).testing(filing.beliefId()),
                                    Status.PROPOSED,
                                    actor)
                            .id()
                    : todos.create(
                                    new TodoDetails(
                                            title, body, Details.Priority.NORMAL, null, card.source(), projectId),
                                    TodoStatus.INBOX,
                                    actor)
                            .id();
            var promotion = new IdeaCard.Promotion(filing.target(), id);
            cards.markPromoted(card, promotion);
            links.add(promotion.entity(), LinkType.DERIVES_FROM, card.entity(), null, actor);
            if (card.source().kind() != EntityKind.PROJECT) {
                links.add(card.source(), LinkType.INSPIRATION, promotion.entity(), null, actor);
            }
            timeline.explain(
                    EntityKind.IDEA_CARD,
                    cardId,
                    actor,
                    "Promoted",
                    "Filed as: " + filing.target().code().replace('_', ' ') + ".");
            return promotion;
        });
    }

    /** The planner reads the body, and not the links, so it says where the idea came from. */
    private String body(IdeaCard card) {
        Seed seed = seeds.of(card.source());
        return Stream.of(
                        card.text().bodyMd(),
                        card.prompt() == null ? "" : "In answer to: " + card.prompt(),
                        "From [" + Texts.inMarkdown(seed.title()) + "](" + seed.href() + ").")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n\n"));
    }
}
