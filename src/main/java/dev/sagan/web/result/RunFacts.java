package dev.sagan.web.result;

import dev.sagan.results.Reproducibility;
import dev.sagan.results.RerunComparison;
import dev.sagan.results.RunAudit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Sagan itself says of the run behind a result.
 *
 * @param audit null unless Sagan ran the jobs
 */
public record RunFacts(@Nullable RunAudit audit, Reproducibility reproducibility, List<RerunComparison> comparisons) {}
