package dev.sagan.web.experiment;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.Role;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** What one kind of agent work has cost. The time is that of its runs added up, though some work side by side. */
public record StageCost(String stage, int runs, Duration time, BigDecimal usd) {
    /** In the order that the stages began. */
    static List<StageCost> of(List<AgentRun> newestFirst) {
        return newestFirst.reversed().stream()
                .collect(Collectors.groupingBy(run -> stage(run.role()), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(stage -> of(stage.getKey(), stage.getValue()))
                .toList();
    }

    private static StageCost of(String stage, List<AgentRun> runs) {
        Duration time = runs.stream()
                .filter(run -> run.startedAt() != null)
                .map(run -> Duration.between(run.startedAt(), requireNonNullElse(run.completedAt(), Instant.now())))
                .reduce(Duration.ZERO, Duration::plus);
        BigDecimal usd =
                runs.stream().map(AgentRun::costUsd).filter(Objects::nonNull).reduce(BigDecimal.ZERO, BigDecimal::add);
        return new StageCost(stage, runs.size(), time, usd);
    }

    private static String stage(Role role) {
        return switch (role) {
            case CLARIFIER, PLANNER, WORK_PLANNER -> "Planning";
            case CRITIC, CONSISTENCY_CHECKER -> "Critique";
            case RECONCILER -> "Reconciling";
            case IMPLEMENTER, ENGINEER -> "Implementing";
            case WORK_REVIEWER -> "Review";
            case SURVEYOR, PAPER_RANKER, LITERATURE_REVIEWER -> "Surveying";
            case ANSWERER, INSIGHT_SCOUT, RESPONDER, REVISER, DIGEST_WRITER, SNAPSHOT_WRITER -> "Answering";
            case CODE_REVIEWER -> "Code review";
            case ANALYZER -> "Writing up";
            case INTERPRETATION_CRITIC -> "Write-up review";
            case FOLLOW_UP_PROPOSER, IDEATOR -> "Proposing follow-ups";
            case CLEAN_RESULT_DRAFTER -> "Clean result";
            case CLEAN_RESULT_CRITIC -> "Clean result review";
        };
    }
}
