package dev.sagan.cli;

import dev.sagan.api.PredictionResult;
import dev.sagan.evidence.DataFile;
import dev.sagan.evidence.Evidence;
import dev.sagan.evidence.Finding;
import dev.sagan.evidence.SavedOutputs;
import dev.sagan.plans.Plans;
import dev.sagan.plans.Prediction;
import dev.sagan.plans.PredictionsCheck;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.results.Bundle;
import dev.sagan.results.BundleCheck;
import dev.sagan.results.FindingText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "evidence",
        description = "Judge a plan's predictions against files on disk, or check a bundle. It needs no server.")
final class EvidenceCommand extends Subcommand {
    @Parameters(
            paramLabel = "PLAN|BUNDLE",
            description =
                    "A Markdown file, of which only the predictions block is needed; or a bundle, zipped or unpacked.")
    Path file;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "With a plan: the folder that the data paths start from, or one that outputs --save wrote.")
    @Nullable
    Path data;

    private record Report(List<PredictionResult> predictions) {}

    private record BundleReport(
            boolean ok,
            String seal,
            String commit,
            List<BundleCheck.Mismatch> mismatches,
            List<PredictionResult> predictions) {}

    @Override
    void run() throws IOException {
        if (data == null) {
            checkBundle();
        } else {
            judge(data);
        }
    }

    private void checkBundle() throws IOException {
        BundleCheck check = BundleCheck.of(file)
                .orElseThrow(() -> wrongUsage(file + " is not a bundle. To judge a plan, add --data DIR"));
        Bundle bundle = check.bundle();
        List<PredictionResult> results =
                check.findings().stream().map(PredictionResult::of).toList();
        List<String> lines = new ArrayList<>(lines(check.findings(), check.predictions()));
        lines.add("");
        lines.add("Seal " + bundle.seal() + ", commit " + bundle.commit());
        bundle.skipped().forEach((job, reason) -> lines.add("Job " + job + " was skipped: " + reason + "."));
        check.mismatches()
                .forEach(mismatch -> lines.add("Does not match: " + mismatch.subject() + ". " + mismatch.message()));
        long included = bundle.outputs().stream().filter(Bundle.Entry::included).count();
        if (check.mismatches().isEmpty()) {
            lines.add("The seal, the plan, " + Texts.count(included, "file") + " and "
                    + Texts.count(results.size(), "verdict") + " all match."
                    + (included == bundle.outputs().size()
                            ? ""
                            : " Left out for size, and read by no prediction: "
                                    + Texts.count(bundle.outputs().size() - included, "file") + "."));
        } else {
            exitWithFailure();
        }
        output().result(
                        new BundleReport(
                                check.mismatches().isEmpty(),
                                bundle.seal(),
                                bundle.commit(),
                                check.mismatches(),
                                results),
                        lines);
    }

    private void judge(Path folder) throws IOException {
        String plan = LocalFiles.readText(file);
        PredictionsCheck check = Plans.predictions(plan);
        if (!check.ok()) {
            PlanReport.printInvalid(output(), file, check.errors());
            exitWithFailure();
            return;
        }
        if (!Files.isDirectory(folder)) {
            throw Refusal.invalid(
                    folder + " is not a folder. Give --data the folder that the predictions' data paths start from.");
        }
        List<DataFile> onDisk = DataFile.under(folder);
        List<DataFile> files = SavedOutputs.recognise(onDisk, Plans.jobs(plan), check.predictions())
                .orElse(onDisk);
        List<Finding> findings = Evidence.evaluate(check.predictions(), files);
        output().result(
                        new Report(findings.stream().map(PredictionResult::of).toList()),
                        lines(findings, check.predictions()));
    }

    private static List<String> lines(List<Finding> findings, List<Prediction> predictions) {
        Stream<String> notes = predictions.stream()
                .flatMap(prediction -> findings.stream()
                        .filter(finding -> finding.id().equals(prediction.id()))
                        .flatMap(finding -> FindingText.otherInterval(finding, prediction).stream()));
        return Stream.concat(
                        VerdictLines.of(
                                findings.stream().map(PredictionResult::of).toList(), predictions)
                                .stream(),
                        notes)
                .toList();
    }
}
