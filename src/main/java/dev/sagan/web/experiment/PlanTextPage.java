package dev.sagan.web.experiment;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.PlanVersion;

public record PlanTextPage(Experiment experiment, PlanVersion plan, int latestVersion) {}
