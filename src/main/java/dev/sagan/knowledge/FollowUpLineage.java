package dev.sagan.knowledge;

import static dev.sagan.platform.schema.Tables.EXPERIMENTS;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** An experiment's family: the one that began it, and every follow-up that came of that. */
@Service
public class FollowUpLineage {

    /** {@code generation} is 0 for the first experiment. {@code result} is its newest. */
    public record Member(
            Experiment experiment, int generation, @Nullable CleanResult result) {}

    private final DSLContext db;
    private final Experiments experiments;
    private final CleanResults results;

    FollowUpLineage(DSLContext db, Experiments experiments, CleanResults results) {
        this.db = db;
        this.experiments = experiments;
        this.results = results;
    }

    /** Each experiment comes straight before its follow-ups. A parent is named only on filing, so there is no cycle. */
    public List<Member> of(UUID experimentId) {
        Experiment first = experiments.get(experimentId);
        while (first.details().parentExperimentId() != null) {
            first = experiments.get(first.details().parentExperimentId());
        }
        List<Member> family = new ArrayList<>();
        add(first, 0, family);
        return family;
    }

    private void add(Experiment experiment, int generation, List<Member> family) {
        family.add(new Member(
                experiment,
                generation,
                results.ofExperiment(experiment.id()).stream().findFirst().orElse(null)));
        experiments
                .withIds(db.fetchValues(EXPERIMENTS.ID, EXPERIMENTS.PARENT_EXPERIMENT_ID.eq(experiment.id())))
                .stream()
                .sorted(Comparator.comparingInt(Experiment::number))
                .forEach(child -> add(child, generation + 1, family));
    }
}
