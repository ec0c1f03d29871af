package dev.sagan.web.experiment;

import dev.sagan.experiments.Experiment;

/** What an agent changed, from the approved base to the commit that is reviewed, checked and run. */
public record DiffPage(Experiment experiment, String base, String commit, Diff diff) {}
