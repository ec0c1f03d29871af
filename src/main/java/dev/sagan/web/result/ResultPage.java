package dev.sagan.web.result;

import dev.sagan.artifacts.Artifact;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Run;
import dev.sagan.results.CleanResult;
import dev.sagan.results.RunReport;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.Live;
import dev.sagan.web.page.State;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code report} is null unless Sagan ran the jobs. */
public record ResultPage(
        CleanResult result,
        ResultBody body,
        @Nullable Experiment experiment,
        @Nullable RunReport report,
        List<Artifact> files,
        boolean awaitsVerdict,
        boolean editedByHand,
        List<String> cautions) {
    public State state() {
        if (report != null && report.run().classification() == Run.Classification.NOT_USEFUL) {
            return State.plain(Icon.NO, "Not useful");
        }
        if (report != null && report.run().classification() == Run.Classification.USEFUL) {
            return State.plain(Icon.OK, "Accepted as useful");
        }
        return State.of(result.status());
    }

    public List<String> machines() {
        return report == null
                ? List.of()
                : report.jobs().stream()
                        .map(job -> job.backend() + (job.ranOn() == null ? "" : ": " + job.ranOn()))
                        .distinct()
                        .toList();
    }

    public Live live() {
        return new Live(result.href(), experiment == null ? result.id() : experiment.id(), null);
    }
}
