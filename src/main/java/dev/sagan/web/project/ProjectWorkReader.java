package dev.sagan.web.project;

import dev.sagan.board.Columns;
import dev.sagan.experiments.Experiments;
import dev.sagan.ideation.IdeaCards;
import dev.sagan.knowledge.BeliefStatus;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.projects.Project;
import dev.sagan.results.Citations;
import dev.sagan.results.CleanResults;
import dev.sagan.spend.ProjectSpend;
import dev.sagan.todos.Todos;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

@Component
class ProjectWorkReader {
    private final Experiments experiments;
    private final CleanResults results;
    private final Beliefs beliefs;
    private final Citations citations;
    private final Todos todos;
    private final IdeaCards ideas;
    private final ProjectSpend spend;

    ProjectWorkReader(
            Experiments experiments,
            CleanResults results,
            Beliefs beliefs,
            Citations citations,
            Todos todos,
            IdeaCards ideas,
            ProjectSpend spend) {
        this.experiments = experiments;
        this.results = results;
        this.beliefs = beliefs;
        this.citations = citations;
        this.todos = todos;
        this.ideas = ideas;
        this.spend = spend;
    }

    /** Active ones first. */
    List<ProjectsPage.Row> rows(List<Project> projects) {
        Map<UUID, BigDecimal> spent = spend.byProject();
        Map<UUID, Integer> counts = experiments.countsByProject();
        return projects.stream()
                .sorted(Comparator.comparing(Project::status))
                .map(project -> new ProjectsPage.Row(
                        project,
                        counts.getOrDefault(project.id(), 0),
                        spent.getOrDefault(project.id(), BigDecimal.ZERO)))
                .toList();
    }

    ProjectWork read(UUID id) {
        Map<UUID, BigDecimal> spent = spend.byRecord(id);
        return new ProjectWork(
                experiments.ofProject(id).stream()
                        .sorted(Comparator.comparing(experiment -> Columns.isClosed(experiment.column())))
                        .map(experiment -> new ProjectWork.ExperimentRow(
                                experiment, spent.getOrDefault(experiment.id(), BigDecimal.ZERO)))
                        .toList(),
                results.ofProject(id),
                beliefs.list(new Beliefs.Filter(Set.of(), id), Integer.MAX_VALUE, 0).stream()
                        .filter(belief -> belief.status() != BeliefStatus.ARCHIVED)
                        .toList(),
                citations.flagged(),
                todos.openIn(id),
                ideas.openIn(id),
                spend.bySource(id));
    }
}
