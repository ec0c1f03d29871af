package dev.sagan.web.experiment;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.PlanVersion;
import org.jspecify.annotations.Nullable;

public record PlanTextPage(
        Experiment experiment,
        PlanVersion plan,
        int latestVersion,
        @Nullable Diff changes) {}
