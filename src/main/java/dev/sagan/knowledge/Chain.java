package dev.sagan.knowledge;

import dev.sagan.artifacts.Artifact;
import dev.sagan.evidence.Finding;
import dev.sagan.experiments.Experiment;
import dev.sagan.plans.Prediction;
import dev.sagan.results.CleanResult;
import dev.sagan.results.RunReport;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The way from a result down to the bytes that it rests on.
 *
 * @param report null unless Sagan ran its jobs
 * @param otherFiles the result's outputs that no prediction reads
 */
public record Chain(
        CleanResult result,
        @Nullable Experiment experiment,
        @Nullable RunReport report,
        List<Claim> claims,
        List<File> otherFiles) {

    /** A sealed prediction, its verdicts, and the files from which they were computed. */
    public record Claim(Prediction prediction, List<Finding> findings, List<File> files) {}

    /** {@code job} is the label of the job that wrote it, or empty if that was in another run. */
    public record File(Artifact artifact, String job) {}

    static Chain of(
            CleanResult result, @Nullable Experiment experiment, @Nullable RunReport report, List<Artifact> outputs) {
        Map<UUID, File> files = new LinkedHashMap<>();
        outputs.forEach(output -> files.put(output.id(), new File(output, "")));
        List<Claim> claims = new ArrayList<>();
        if (report != null) {
            report.outputs().forEach(output -> files.replace(output.artifact().id(), fileOf(output)));
            report.plan().predictions().forEach(prediction -> claims.add(claim(report, prediction)));
        }
        claims.forEach(claim ->
                claim.files().forEach(file -> files.remove(file.artifact().id())));
        return new Chain(result, experiment, report, List.copyOf(claims), List.copyOf(files.values()));
    }

    private static Claim claim(RunReport report, Prediction prediction) {
        return new Claim(
                prediction,
                report.findingsOf(prediction),
                report.outputs().stream()
                        .filter(output ->
                                prediction.data().matches(output.artifact().path()))
                        .map(Chain::fileOf)
                        .toList());
    }

    private static File fileOf(RunReport.Output output) {
        return new File(output.artifact(), output.job().label());
    }
}
