package dev.sagan.web.board;

import dev.sagan.experiments.Column;
import dev.sagan.web.page.Paged;

public record ColumnPage(Column column, Paged<CardView> cards) {}
