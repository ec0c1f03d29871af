package dev.sagan.inbox;

import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.BeliefUpdate;
import dev.sagan.knowledge.BeliefUpdates;
import dev.sagan.knowledge.Insight;
import dev.sagan.knowledge.Insights;
import dev.sagan.platform.Texts;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Updates of beliefs, and the links that a scan proposed. */
@Component
class KnowledgeErrands {

    private final BeliefUpdates updates;
    private final Insights insights;
    private final Labels labels;

    KnowledgeErrands(BeliefUpdates updates, Insights insights, Labels labels) {
        this.updates = updates;
        this.insights = insights;
        this.labels = labels;
    }

    List<Errand> waiting() {
        return Stream.concat(
                        updates.nextOfEach().stream().map(KnowledgeErrands::of),
                        insights.waiting().stream().map(this::of))
                .toList();
    }

    private static Errand of(BeliefUpdate update) {
        Belief belief = update.belief();
        return new Errand(
                "belief-" + belief.id() + "-" + update.result().id(),
                InboxItem.Ask.UPDATE_BELIEF,
                Label.of(belief),
                belief.status().code(),
                "#" + update.experiment().number() + " has an accepted result. "
                        + update.implied().why() + " " + update.change(),
                null,
                null,
                belief.href() + "#updates",
                update.since());
    }

    private Errand of(Insight insight) {
        return new Errand(
                "insight-" + insight.id(),
                InboxItem.Ask.LINK,
                labels.of(insight.from()),
                insight.status().code(),
                "It " + insight.type().forward() + " “"
                        + Texts.cut(labels.of(insight.to()).text(), 120) + "”, a scan suggests. " + insight.why(),
                null,
                null,
                insight.href(),
                insight.createdAt());
    }
}
