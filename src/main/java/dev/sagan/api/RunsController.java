package dev.sagan.api;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.api.ResultJson.RunChange;
import dev.sagan.api.ResultJson.RunList;
import dev.sagan.api.ResultJson.RunView;
import dev.sagan.api.ResultJson.VerdictReport;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Run;
import dev.sagan.experiments.Runs;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.results.ResultChecks;
import dev.sagan.results.RunAudits;
import dev.sagan.results.RunReport;
import dev.sagan.results.RunReports;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api")
@Tag(name = "Results")
class RunsController {
    private final Transactions transactions;
    private final Experiments experiments;
    private final Runs runs;
    private final RunReports reports;
    private final RunAudits audits;
    private final ResultChecks checks;

    RunsController(
            Transactions transactions,
            Experiments experiments,
            Runs runs,
            RunReports reports,
            ResultChecks checks,
            RunAudits audits) {
        this.transactions = transactions;
        this.experiments = experiments;
        this.runs = runs;
        this.reports = reports;
        this.checks = checks;
        this.audits = audits;
    }

    @GetMapping("/experiments/{id}/verdicts")
    @Operation(summary = "The verdicts and verified outputs of the run under the latest seal")
    VerdictReport currentVerdicts(@PathVariable UUID id) {
        return reports.current(experiments.get(id).id()).map(this::verdicts).orElse(VerdictReport.NO_RUN);
    }

    @GetMapping("/experiments/{id}/runs")
    @Operation(summary = "An experiment's runs, newest first")
    RunList listRuns(@PathVariable UUID id, @Valid @ParameterObject Page page) {
        return new RunList(page.of(runs.of(experiments.get(id).id())).stream()
                .map(RunView::of)
                .toList());
    }

    @GetMapping("/runs/{id}/verdicts")
    @Operation(summary = "The verdicts and verified outputs of any run")
    VerdictReport verdictsOfRun(@PathVariable UUID id) {
        return reports.of(runs.get(id)).map(this::verdicts).orElse(VerdictReport.NO_RUN);
    }

    @PatchMapping("/runs/{id}")
    @Operation(summary = "Change a run's notes, links or classification")
    Ok changeRun(@PathVariable UUID id, @Valid @RequestBody RunChange change) {
        transactions.run(() -> {
            Experiment experiment = experiments.lock(runs.get(id).experimentId());
            Run run = runs.get(id);
            Run.Classification classification = requireNonNullElse(change.classification(), run.classification());
            boolean settlesOrReopens = (classification == Run.Classification.PENDING)
                    != (run.classification() == Run.Classification.PENDING);
            if (settlesOrReopens && experiment.isDriven()) {
                throw Refusal.conflict(
                        "wrong_status",
                        "Sagan drives #" + experiment.number() + ", so only promoting it settles its run.");
            }
            if (classification == Run.Classification.USEFUL && run.classification() != classification) {
                checks.requireAcceptable(run);
            }
            runs.edit(id, change.applyTo(run.notes()), classification);
        });
        return Ok.DONE;
    }

    private VerdictReport verdicts(RunReport report) {
        return VerdictReport.of(report, report.run().completedAt() == null ? null : audits.of(report));
    }
}
