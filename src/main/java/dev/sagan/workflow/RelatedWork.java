package dev.sagan.workflow;

import dev.sagan.agents.Material;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.plans.Heading;
import dev.sagan.plans.PlanAuthor;
import dev.sagan.plans.Plans;
import dev.sagan.platform.Texts;
import dev.sagan.results.CleanResults;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Earlier experiments that a plan should build on: its parent, and the project's latest with a result. */
@Component
class RelatedWork {
    private static final int MOST_EXPERIMENTS = 5;
    private static final int LONGEST_SETUP = 3000;

    private final Experiments experiments;
    private final PlanVersions plans;
    private final CleanResults results;

    RelatedWork(Experiments experiments, PlanVersions plans, CleanResults results) {
        this.experiments = experiments;
        this.plans = plans;
        this.results = results;
    }

    List<Material> of(Experiment experiment) {
        UUID parent = experiment.details().parentExperimentId();
        return experiments.relatedTo(experiment, MOST_EXPERIMENTS).stream()
                .map(other -> new Material(
                        (other.id().equals(parent) ? "The parent experiment, #" : "Related experiment #")
                                + other.number(),
                        describe(other)))
                .toList();
    }

    private String describe(Experiment other) {
        String found = results.ofExperiment(other.id()).stream()
                .findFirst()
                .map(result -> "Result (" + result.status().code() + "): "
                        + result.text().title() + "\n" + result.text().claim())
                .orElse("It has no result.");
        String setup = plans.latest(other.id())
                .map(version ->
                        Plans.check(version.markdown(), PlanAuthor.OWNER).plan())
                .flatMap(plan -> plan.section(Heading.EXPERIMENTAL_SETUP))
                .map(text -> "\n\nIts setup:\n" + Texts.cut(text, LONGEST_SETUP))
                .orElse("");
        return other.title() + "\n\n" + found + setup;
    }
}
