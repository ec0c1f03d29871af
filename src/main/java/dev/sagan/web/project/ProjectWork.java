package dev.sagan.web.project;

import dev.sagan.experiments.Experiment;
import dev.sagan.ideation.IdeaCard;
import dev.sagan.knowledge.Belief;
import dev.sagan.results.CleanResult;
import dev.sagan.spend.Source;
import dev.sagan.todos.Todo;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** What is in a project, and what it has cost. Experiments that have ended come last. */
public record ProjectWork(
        List<ExperimentRow> experiments,
        List<CleanResult> results,
        List<Belief> beliefs,
        Set<UUID> citingRetracted,
        List<Todo> openTasks,
        List<IdeaCard> openIdeas,
        Map<Source, BigDecimal> spent) {

    public record ExperimentRow(Experiment experiment, BigDecimal spentUsd) {}

    public BigDecimal totalUsd() {
        return spent.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
