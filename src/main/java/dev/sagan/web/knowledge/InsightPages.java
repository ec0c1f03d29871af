package dev.sagan.web.knowledge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.experiments.Experiments;
import dev.sagan.inbox.Labels;
import dev.sagan.knowledge.BeliefContent;
import dev.sagan.knowledge.BeliefPart;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.knowledge.Insight;
import dev.sagan.platform.Texts;
import dev.sagan.projects.Projects;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.page.Prose;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Gathers what the owner needs to judge a proposed link. A scan joins only beliefs and results. */
@Component
class InsightPages {

    private static final int LONGEST_CLAIM = 280;

    private final Labels labels;
    private final Beliefs beliefs;
    private final CleanResults results;
    private final Experiments experiments;
    private final Projects projects;

    InsightPages(Labels labels, Beliefs beliefs, CleanResults results, Experiments experiments, Projects projects) {
        this.labels = labels;
        this.beliefs = beliefs;
        this.results = results;
        this.experiments = experiments;
        this.projects = projects;
    }

    InsightPage of(Insight insight) {
        return new InsightPage(insight, end(insight.from()), end(insight.to()));
    }

    private InsightPage.End end(Entity record) {
        if (record.kind() == EntityKind.BELIEF) {
            BeliefContent content = beliefs.get(record.id()).content();
            return end(
                    record,
                    content.projectId(),
                    Prose.plain(requireNonNullElse(content.part(BeliefPart.CURRENT_BELIEF), "")));
        }
        CleanResult result = results.get(record.id());
        return end(
                record,
                experiments
                        .get(requireNonNull(result.source().experimentId()))
                        .details()
                        .projectId(),
                result.text().claim());
    }

    private InsightPage.End end(Entity record, @Nullable UUID projectId, String claim) {
        return new InsightPage.End(
                labels.of(record),
                projectId == null ? "No project" : projects.get(projectId).title(),
                Texts.cut(claim, LONGEST_CLAIM));
    }
}
