package dev.sagan.web.output;

import dev.sagan.experiments.Experiment;
import dev.sagan.results.Lineage;

public record OutputPage(Experiment experiment, Lineage lineage, Preview preview) {}
