package dev.sagan.workflow;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.Draft;
import dev.sagan.results.ResultStatus;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.Marker;
import dev.sagan.timeline.NewEvent;
import org.springframework.stereotype.Component;

/** Files a run's first write-up, in place of any that was never judged. The caller holds the experiment's lock. */
@Component
class FirstDrafts {
    private final Mover mover;
    private final CleanResults results;
    private final Experiments experiments;

    FirstDrafts(Mover mover, CleanResults results, Experiments experiments) {
        this.mover = mover;
        this.results = results;
        this.experiments = experiments;
    }

    Experiment store(Experiment locked, Draft draft, Actor author) {
        results.archiveUnjudged(locked.id(), Actor.SYSTEM);
        CleanResult result = results.create(draft, ResultStatus.REVIEWING, author);
        mover.record(
                locked,
                NewEvent.of(EventType.NOTE, author, result.text().title())
                        .with(Marker.CLEAN_RESULT
                                .metadata()
                                .put("clean_result_id", result.id().toString())));
        return experiments.setHasCleanResult(locked.id(), true);
    }
}
