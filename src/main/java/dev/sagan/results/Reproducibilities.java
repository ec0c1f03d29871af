package dev.sagan.results;

import static java.util.Objects.requireNonNull;

import dev.sagan.artifacts.Artifact;
import dev.sagan.compute.Job;
import dev.sagan.compute.Jobs;
import dev.sagan.compute.Rentals;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.plans.DataSources;
import dev.sagan.plans.OutputPattern;
import dev.sagan.plans.Prediction;
import dev.sagan.platform.Texts;
import dev.sagan.spend.Ledger;
import dev.sagan.spend.Source;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

/** Writes a result's reproducibility section. */
@Service
public class Reproducibilities {
    private static final Pattern SCRIPT = fileEndingIn("py|sh|bash|R|jl|js|mjs|ts|java|ipynb");
    private static final Pattern CONFIG = fileEndingIn("ya?ml|toml|ini|cfg|gin|json|jsonnet");

    private final CleanResults results;

    private final RunReports reports;
    private final Placements placements;
    private final Jobs jobs;
    private final Ledger ledger;
    private final Rentals rentals;

    Reproducibilities(
            CleanResults results,
            RunReports reports,
            Placements placements,
            Jobs jobs,
            Ledger ledger,
            Rentals rentals) {
        this.results = results;

        this.reports = reports;
        this.placements = placements;
        this.jobs = jobs;
        this.ledger = ledger;
        this.rentals = rentals;
    }

    public Reproducibility of(CleanResult result) {
        RunReport report = reports.behind(result).orElse(null);
        if (report == null) {
            List<Reproducibility.OutputFile> outputs = results.artifacts(result.id()).stream()
                    .map(artifact -> output(artifact, jobs.get(artifact.jobId()), List.of()))
                    .toList();
            return new Reproducibility(
                    new Reproducibility.Block(null, outputs, List.of(), List.of(), null, null), List.of());
        }
        return new Reproducibility(
                block(report),
                reports.ofFollowUps(report.run().experimentId()).stream()
                        .filter(followUp -> followUp.report() != null)
                        .map(followUp -> new Reproducibility.FollowUpBlock(
                                followUp.experiment().number(),
                                followUp.experiment().title(),
                                block(requireNonNull(followUp.report()))))
                        .toList());
    }

    private Reproducibility.Block block(RunReport report) {

        Map<String, Set<String>> sources = report.plan().predictions().stream()
                .collect(Collectors.toMap(
                        Prediction::id,
                        prediction ->
                                DataSources.of(prediction, report.plan().jobs()).possible()));
        return new Reproducibility.Block(
                report.run().id(),
                report.outputs().stream()
                        .map(output -> output(
                                output.artifact(),
                                output.job(),
                                report.plan().predictions().stream()
                                        .filter(prediction -> prediction
                                                        .data()
                                                        .matches(output.artifact()
                                                                .path())
                                                && requireNonNull(sources.get(prediction.id()))
                                                        .contains(output.job()
                                                                .name()
                                                                .name()))
                                        .map(Prediction::id)
                                        .toList()))
                        .toList(),
                report.seal().plan().inputs().entrySet().stream()
                        .map(input -> new Reproducibility.InputFile(
                                input.getKey().replaceFirst("^(/|~/|\\.\\./)(.*/)?(?=[^/])", ""),
                                input.getValue().bytes(),
                                input.getValue().sha256(),
                                input.getValue().commit()))
                        .toList(),
                report.run().links(),
                compute(report),
                code(report));
    }

    private static Reproducibility.OutputFile output(Artifact artifact, Job job, List<String> predictions) {
        return new Reproducibility.OutputFile(
                artifact.id(), job.label(), artifact.path(), artifact.bytes(), artifact.sha256(), predictions);
    }

    private Reproducibility.Compute compute(RunReport report) {
        UUID experimentId = report.run().experimentId();
        List<Placement> placed = placements.of(report);
        Set<UUID> tries = jobs.ofExperiment(experimentId).stream()
                .filter(job -> job.runId().equals(report.run().id()))
                .map(Job::id)
                .collect(Collectors.toSet());
        double gpuSeconds = placed.stream()
                .mapToDouble(job -> (double) job.time().toSeconds() * job.gpuCount())
                .sum();
        return new Reproducibility.Compute(
                seconds(placed),
                gpuSeconds / Duration.ofHours(1).toSeconds(),
                rentals.ofExperiment(experimentId).stream()
                        .flatMap(rental ->
                                rental.jobIds().stream().filter(tries::contains).map(rental::spentOn))
                        .reduce(BigDecimal.ZERO, BigDecimal::add),
                ledger.totalOf(Source.JOB_API, tries),
                placed.stream()
                        .collect(Collectors.groupingBy(
                                job -> List.of(
                                        job.name(),
                                        job.job().backend(),
                                        job.gpus(),
                                        job.driver(),
                                        job.image(),
                                        job.system(),
                                        job.packages()),
                                LinkedHashMap::new,
                                Collectors.toList()))
                        .values()
                        .stream()
                        .map(Reproducibilities::setting)
                        .toList());
    }

    private static Reproducibility.Setting setting(List<Placement> alike) {
        Placement first = alike.getFirst();
        return new Reproducibility.Setting(
                first.name(),
                alike.size(),
                seconds(alike),
                first.job().backend(),
                Texts.blankToNull(first.gpus()),
                Texts.blankToNull(first.driver()),
                Texts.blankToNull(first.image()),
                Texts.blankToNull(first.system()),
                alike.stream()
                        .map(Placement::machineName)
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .toList(),
                first.packages().versions());
    }

    private static long seconds(List<Placement> jobs) {
        return jobs.stream()
                .map(Placement::time)
                .reduce(Duration.ZERO, Duration::plus)
                .toSeconds();
    }

    private static Reproducibility.Code code(RunReport report) {
        Seal seal = report.seal();
        String base = seal.plan().baseCommit();
        Set<String> skipped = report.gates().skipped().keySet();
        return new Reproducibility.Code(
                report.commit(),
                base.equals(report.commit()) ? null : base,
                seal.hash(),
                seal.planVersion(),
                "/e/experiment/" + seal.experimentId() + "/plans/" + seal.planVersion(),
                seal.plan().setupCommand(),
                seal.plan().jobGroups().stream()
                        .filter(group -> !skipped.contains(group.first().name()))
                        .map(Reproducibilities::command)
                        .toList());
    }

    private static Reproducibility.JobCommand command(SealedPlan.JobGroup group) {
        SealedPlan.SealedJob job = group.first();
        Map<String, List<String>> variables = new LinkedHashMap<>();
        group.values().forEach((name, values) -> variables.put(name, List.copyOf(values)));
        job.env().forEach((name, value) -> variables.put(name, List.of(value)));
        return new Reproducibility.JobCommand(
                job.name(), job.command(), named(SCRIPT, job), named(CONFIG, job), variables);
    }

    private static List<String> named(Pattern kind, SealedPlan.SealedJob job) {
        return kind.matcher(job.command())
                .results()
                .map(match -> match.group(1))
                .filter(path -> job.outputs().stream()
                        .noneMatch(output -> OutputPattern.of(output).matches(path)))
                .distinct()
                .toList();
    }

    /** A whole word that is a relative path, with no variable in it. */
    private static Pattern fileEndingIn(String endings) {
        return Pattern.compile("(?<![^\\s=\"'])(?:\\./)?(\\w[\\w./-]*\\.(?:" + endings + "))(?![^\\s\"';&|)])");
    }
}
