package dev.sagan.cli;

import dev.sagan.api.PredictionResult;
import dev.sagan.evidence.DataFile;
import dev.sagan.evidence.Evidence;
import dev.sagan.evidence.SavedOutputs;
import dev.sagan.plans.Plans;
import dev.sagan.plans.PredictionsCheck;
import dev.sagan.platform.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "evidence", description = "Judge a plan's predictions against files on disk. It needs no server.")
final class EvidenceCommand extends Subcommand {
    @Parameters(paramLabel = "PLAN", description = "A Markdown file. Only its predictions block is needed.")
    Path file;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            required = true,
            description = "The folder that the data paths start from, or one that outputs --save wrote.")
    Path data = Path.of("");

    private record Report(List<PredictionResult> predictions) {}

    @Override
    void run() throws IOException {
        String plan = LocalFiles.readText(file);
        PredictionsCheck check = Plans.predictions(plan);
        if (!check.ok()) {
            PlanReport.printInvalid(output(), file, check.errors());
            exitWithFailure();
            return;
        }
        if (!Files.isDirectory(data)) {
            throw Refusal.invalid(
                    data + " is not a folder. Give --data the folder that the predictions' data paths start from.");
        }
        List<DataFile> onDisk = DataFile.under(data);
        List<DataFile> files = SavedOutputs.recognise(onDisk, Plans.jobs(plan), check.predictions())
                .orElse(onDisk);
        List<PredictionResult> results = Evidence.evaluate(check.predictions(), files).stream()
                .map(PredictionResult::of)
                .toList();
        output().result(new Report(results), VerdictLines.of(results, check.predictions()));
    }
}
