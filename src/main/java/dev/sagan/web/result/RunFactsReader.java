package dev.sagan.web.result;

import dev.sagan.results.CleanResult;
import dev.sagan.results.Reproducibilities;
import dev.sagan.results.Reruns;
import dev.sagan.results.RunAudits;
import dev.sagan.results.RunReport;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

@Component
class RunFactsReader {
    private final RunAudits audits;
    private final Reproducibilities reproducibilities;
    private final Reruns reruns;

    RunFactsReader(RunAudits audits, Reproducibilities reproducibilities, Reruns reruns) {
        this.audits = audits;
        this.reproducibilities = reproducibilities;
        this.reruns = reruns;
    }

    RunFacts read(CleanResult result, @Nullable RunReport report) {
        return new RunFacts(
                report == null ? null : audits.of(report),
                reproducibilities.of(result),
                report == null ? List.of() : reruns.comparisons(report));
    }
}
