package dev.sagan.cli;

import dev.sagan.api.ExperimentJson.ExperimentDetail;
import dev.sagan.api.ExperimentJson.ExperimentView;
import dev.sagan.api.ResultJson;
import dev.sagan.platform.Refusal;
import java.io.IOException;
import picocli.CommandLine.Parameters;

/** The experiment that a command is about. */
final class ExperimentArgument {
    static final String EXPERIMENTS = "/api/experiments";

    @Parameters(
            index = "0",
            paramLabel = "N",
            converter = NumberConverter.class,
            description = "The experiment's number.")
    int number;

    static String path(ExperimentView experiment) {
        return EXPERIMENTS + "/" + experiment.id();
    }

    String pathByNumber() {
        return EXPERIMENTS + "/by-number/" + number;
    }

    ExperimentDetail fetch(ApiClient api) throws IOException, InterruptedException {
        return api.get(pathByNumber(), ExperimentDetail.class);
    }

    String path(ApiClient api) throws IOException, InterruptedException {
        return path(fetch(api).experiment());
    }

    /** The run under its latest seal, which must have its verdicts. */
    String pathOfRun(ApiClient api) throws IOException, InterruptedException {
        ResultJson.VerdictReport report = api.get(path(api) + "/verdicts", ResultJson.VerdictReport.class);
        if (report.audit() == null) {
            throw Refusal.conflict(
                    "no_verdicts",
                    "#" + number + " has no finished run under its latest plan. See where it stands: sagan view "
                            + number);
        }
        return "/api/runs/" + report.runId();
    }
}
