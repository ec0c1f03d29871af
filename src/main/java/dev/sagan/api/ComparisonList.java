package dev.sagan.api;

import dev.sagan.results.RerunComparison;
import java.util.List;

public record ComparisonList(List<RerunComparison> comparisons) {}
