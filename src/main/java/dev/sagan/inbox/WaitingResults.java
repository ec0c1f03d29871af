package dev.sagan.inbox;

import dev.sagan.experiments.Experiment;
import dev.sagan.platform.Texts;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.ResultChecks;
import org.springframework.stereotype.Component;

/** The rows for results that wait to be read or accepted. */
@Component
class WaitingResults {
    private final CleanResults results;
    private final ResultChecks checks;

    WaitingResults(CleanResults results, ResultChecks checks) {
        this.results = results;
        this.checks = checks;
    }

    InboxItem item(InboxItem.Ask ask, Experiment experiment) {
        CleanResult result = results.ofExperiment(experiment.id()).getFirst();
        int errors = checks.of(result).errors().size();
        String caution =
                errors == 0 ? "" : "It cannot be accepted yet: its text has " + Texts.count(errors, "error") + ". ";
        return new InboxItem(ask, experiment, caution + result.text().claim(), null, result);
    }
}
