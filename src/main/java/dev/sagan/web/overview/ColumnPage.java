package dev.sagan.web.overview;

import dev.sagan.experiments.Column;
import dev.sagan.experiments.Experiment;
import dev.sagan.web.page.Paged;

public record ColumnPage(Column column, Paged<Experiment> experiments) {}
