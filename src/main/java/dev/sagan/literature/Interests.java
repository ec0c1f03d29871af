package dev.sagan.literature;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.sagan.experiments.Column;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Status;
import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.BeliefPart;
import dev.sagan.knowledge.BeliefStatus;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.platform.Texts;
import dev.sagan.projects.Project;
import dev.sagan.projects.ProjectStatus;
import dev.sagan.projects.Projects;
import dev.sagan.references.Words;
import dev.sagan.results.CleanResults;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The work in hand: the beliefs that are held or drafted, the latest experiments with what they found, and the active projects. */
@Component
class Interests {
    private static final int MOST_OF_A_KIND = 40;
    private static final int LONGEST_TEXT = 700;
    private static final Set<Status> NOT_DROPPED = Stream.of(Status.values())
            .filter(status -> status.column() != Column.ARCHIVED)
            .collect(toSet());
    private static final Beliefs.Filter CURRENT = new Beliefs.Filter(
            Set.of(BeliefStatus.DRAFT, BeliefStatus.ACTIVE, BeliefStatus.SUPPORTED, BeliefStatus.WEAKENED), null);

    private final Beliefs beliefs;
    private final Experiments experiments;
    private final CleanResults results;
    private final Projects projects;

    Interests(Beliefs beliefs, Experiments experiments, CleanResults results, Projects projects) {
        this.beliefs = beliefs;
        this.experiments = experiments;
        this.results = results;
        this.projects = projects;
    }

    List<Interest> current() {
        return Stream.of(
                        beliefs.list(CURRENT, MOST_OF_A_KIND, 0).stream().map(Interests::of),
                        experiments.withStatus(NOT_DROPPED, MOST_OF_A_KIND, 0).stream()
                                .map(this::of),
                        projects.all().stream()
                                .filter(project ->
                                        project.status() == ProjectStatus.ACTIVE && project.summaryMd() != null)
                                .limit(MOST_OF_A_KIND)
                                .map(Interests::of))
                .flatMap(Function.identity())
                .toList();
    }

    private static Interest of(Belief belief) {
        String claim = requireNonNullElse(belief.content().part(BeliefPart.CURRENT_BELIEF), "");
        return new Interest(belief.entity(), belief.marker(), belief.title(), brief(claim), belief.href(), false);
    }

    private Interest of(Experiment experiment) {
        String found = results.ofExperiment(experiment.id()).stream()
                .filter(result -> result.retraction() == null && result.archivedAt() == null)
                .map(result -> result.text().claim() + " ")
                .collect(joining());
        Details details = experiment.details();
        return new Interest(
                Entity.experiment(experiment.id()),
                "#" + experiment.number(),
                experiment.title(),
                brief(found + requireNonNullElse(details.hypothesis(), "") + " "
                        + requireNonNullElse(details.body(), "")),
                experiment.href(),
                found.isEmpty() && experiment.status().column() != Column.DONE);
    }

    private static Interest of(Project project) {
        Entity entity = new Entity(EntityKind.PROJECT, project.id());
        return new Interest(
                entity,
                project.slug(),
                project.title(),
                brief(requireNonNullElse(project.summaryMd(), "")),
                project.href(),
                false);
    }

    private static String brief(String text) {
        return Texts.cut(Words.line(text), LONGEST_TEXT);
    }
}
