package dev.sagan.results;

import static java.util.Objects.requireNonNull;

import dev.sagan.evidence.CellCount;
import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Verdict;
import dev.sagan.experiments.SealedPlan;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

@Service
public class RunAudits {
    private final Placements placements;

    RunAudits(Placements placements) {
        this.placements = placements;
    }

    public RunAudit of(RunReport report) {
        List<Placement> finished = placements.of(report);
        List<Finding> judged = report.findings().stream()
                .filter(finding -> finding.verdict() != Verdict.UNINTERPRETABLE)
                .toList();
        return new RunAudit(
                jobs(report, finished),
                new RunAudit.PredictionCount(
                        report.plan().predictions().size(),
                        (int) judged.stream().map(Finding::id).distinct().count(),
                        judged.size()),
                report.findings().stream()
                        .filter(finding -> finding.cells() != null)
                        .map(RunAudits::cells)
                        .toList(),
                Stream.concat(
                                Departures.of(report, finished).stream(),
                                Contrasts.betweenArms(report, finished).stream())
                        .toList());
    }

    private static RunAudit.JobCount jobs(RunReport report, List<Placement> finished) {
        SealedPlan plan = report.seal().plan();
        Map<String, String> skipped = report.gates().skipped();
        Set<String> labels =
                finished.stream().map(placement -> placement.job().label()).collect(Collectors.toSet());
        return new RunAudit.JobCount(
                plan.jobs().size(),
                finished.size(),
                plan.jobGroups().stream()
                        .filter(group -> skipped.containsKey(group.first().name()))
                        .map(group -> new RunAudit.Skip(
                                group.first().name(),
                                group.count(),
                                requireNonNull(skipped.get(group.first().name()))))
                        .toList(),
                plan.jobs().stream()
                        .filter(job -> !skipped.containsKey(job.name()) && !labels.contains(job.label()))
                        .map(SealedPlan.SealedJob::label)
                        .toList());
    }

    private static RunAudit.Cells cells(Finding finding) {
        CellCount count = requireNonNull(finding.cells());
        String words = FindingText.missingCells(finding).orElse("All " + count.planned() + " planned cells have rows.");
        return new RunAudit.Cells(finding.id(), finding.group(), count, FindingText.name(finding) + ": " + words);
    }
}
