package dev.sagan.board;

import dev.sagan.experiments.Blocker;
import dev.sagan.experiments.Column;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.inbox.InboxItem;
import dev.sagan.inbox.Label;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** It also stands for the result that Sagan writes for it. */
public record ExperimentCard(Experiment experiment, CardKind kind) implements Card {
    static ExperimentCard of(Experiment experiment) {
        return new ExperimentCard(
                experiment, experiment.status() == Status.PROPOSED ? CardKind.IDEA : CardKind.EXPERIMENT);
    }

    @Override
    public Label label() {
        return Label.of(experiment);
    }

    @Override
    public Column column() {
        return experiment.column();
    }

    @Override
    public Status status() {
        return experiment.status();
    }

    @Override
    public Optional<InboxItem.Ask> ask() {
        return InboxItem.Ask.of(experiment);
    }

    @Override
    public boolean isBeingWorkedOn() {
        return experiment.isBeingWorkedOn();
    }

    @Override
    public @Nullable String detail() {
        return Optional.ofNullable(experiment.progress().blocker())
                .map(Blocker::cause)
                .orElse(null);
    }

    @Override
    public Instant createdAt() {
        return experiment.createdAt();
    }

    @Override
    public Instant updatedAt() {
        return experiment.updatedAt();
    }

    @Override
    public Instant since() {
        return experiment.progress().since();
    }
}
