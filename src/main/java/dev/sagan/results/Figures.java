package dev.sagan.results;

import static java.util.stream.Collectors.joining;

import dev.sagan.artifacts.Artifact;
import dev.sagan.artifacts.BlobStore;
import dev.sagan.evidence.DataFile;
import dev.sagan.evidence.Finding;
import dev.sagan.plans.OutputPattern;
import dev.sagan.plans.Prediction;
import dev.sagan.plots.FigureRequest;
import dev.sagan.plots.FigureRequest.Option;
import dev.sagan.plots.FilePlots;
import dev.sagan.plots.Plot;
import dev.sagan.plots.PredictionPlots;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Turns a figure's placeholder into a figure. */
@Service
public class Figures {
    /** For an agent that writes a result up. */
    public static final String GRAMMAR = """
            A figure's placeholder stands alone on its line.
            {{figure H1}} is the plot that suits prediction H1. An exploratory estimate's id works too.
            {{figure effects H1 H2}} shows estimates against their thresholds.
            {{figure curve file=PATH x=COLUMN y=COLUMN by=COLUMN}}, or scatter in place of curve, shows the columns of an output. \
            `by` is optional; so are where="split=test, step>=100" and log=x, y or xy.
            {{figure heatmap file=PATH x=COLUMN y=COLUMN value=COLUMN}} shows a grid of means.
            Each takes title="..." and xlabel="...", and all but effects ylabel="...". Use plain words there, and no numbers.
            """;

    private static final int MOST_LISTED = 20;

    private final BlobStore blobs;
    private final FigureImages images;

    /** Estimates that a write-up declares for itself. */
    record Explored(List<Prediction> predictions, List<Finding> findings) {
        static final Explored NONE = new Explored(List.of(), List.of());

        String caution() {
            return predictions.isEmpty()
                    ? ""
                    : predictions.stream()
                            .map(Prediction::id)
                            .collect(joining(
                                    ", ",
                                    "Exploratory (",
                                    "): chosen after the data were seen, as was any threshold. "));
        }
    }

    Figures(BlobStore blobs, FigureImages images) {
        this.blobs = blobs;
        this.images = images;
    }

    /** The arguments for the run's own figure: that of its primary prediction, or else of the first that has values. */
    public static Optional<String> primary(RunReport report) {
        return plotted(report).map(Prediction::id);
    }

    /**
     * Reads files, so is not for a transaction. Throws a {@link Refusal} that says what to write instead.
     *
     * @param run null for a result that rests on no run of Sagan's
     * @param explored the write-up's own estimates that the request names
     */
    Figure resolve(FigureRequest request, @Nullable RunReport run, Explored explored) {
        Optional<String> upload = request.find(Option.UPLOAD);
        if (upload.isPresent()) {
            return uploaded(request, upload.get());
        }
        if (run == null) {
            throw FigureRequest.refusal(
                    "This result rests on no run, so there are no data to draw. Upload an image instead.");
        }
        Optional<OutputPattern> pattern = request.files();
        if (pattern.isEmpty()) {
            return ofPredictions(request, run, explored);
        }
        try {
            List<RunReport.Output> outputs = matching(pattern.get(), run);
            return request.kind() == FigureRequest.Kind.IMAGE
                    ? writtenByJob(request, outputs)
                    : ofFiles(request, outputs);
        } catch (IOException e) {
            throw FigureRequest.refusal(pattern.get() + " cannot be read: " + e.getMessage() + ".");
        }
    }

    private static Optional<Prediction> plotted(RunReport report) {
        return Stream.concat(report.primary().stream(), report.plan().predictions().stream())
                .filter(prediction -> PredictionPlots.canDraw(prediction, report.findings()))
                .findFirst();
    }

    private static Figure ofPredictions(FigureRequest request, RunReport run, Explored explored) {
        if (request.find(Option.X).isPresent() || request.kind() == FigureRequest.Kind.IMAGE) {
            throw FigureRequest.refusal("This figure needs file=PATH, one of the run's outputs. " + listOutputs(run));
        }
        Prediction primary = plotted(run)
                .or(run::primary)
                .or(() -> explored.predictions().stream().findFirst())
                .orElseThrow(() -> FigureRequest.refusal(
                        "The plan has no predictions to draw. Name a file: curve file=PATH x=COLUMN y=COLUMN."));
        List<Prediction> predictions = Stream.concat(run.plan().predictions().stream(), explored.predictions().stream())
                .toList();
        List<Finding> findings = Stream.concat(run.findings().stream(), explored.findings().stream())
                .toList();
        Plot plot = PredictionPlots.draw(request, predictions, primary, findings);
        boolean all = request.predictions().isEmpty() && request.kind() == FigureRequest.Kind.EFFECTS;
        List<String> ids = request.predictions().isEmpty() ? List.of(primary.id()) : request.predictions();
        return new Figure(
                plot.svg(),
                null,
                explored.caution() + plot.caption(),
                findings.stream()
                        .filter(finding -> all || ids.contains(finding.id()))
                        .flatMap(finding -> finding.files().stream())
                        .distinct()
                        .toList());
    }

    private Figure ofFiles(FigureRequest request, List<RunReport.Output> outputs) throws IOException {
        List<DataFile> files = new ArrayList<>();
        for (RunReport.Output output : outputs) {
            Artifact artifact = output.artifact();
            blobs.verify(artifact.sha256());
            Map<String, String> columns = new HashMap<>(output.job().launch().variables());
            columns.putIfAbsent("job", output.job().name().name());
            files.add(new DataFile(artifact.path(), blobs.file(artifact.sha256()), columns));
        }
        Plot plot = FilePlots.draw(request, files);
        return new Figure(
                plot.svg(),
                null,
                plot.caption(),
                files.stream().map(DataFile::path).distinct().toList());
    }

    private Figure uploaded(FigureRequest request, String id) {
        request.allowOnly("An uploaded image", Option.UPLOAD);
        FigureImage image = images.find(id)
                .orElseThrow(() -> FigureRequest.refusal(
                        "No image has the id `%s`. Upload it, and use the placeholder that you get.".formatted(id)));
        return new Figure(null, image, request.find(Option.TITLE).orElse(image.name()), List.of());
    }

    private Figure writtenByJob(FigureRequest request, List<RunReport.Output> outputs) throws IOException {
        request.allowOnly("An image", Option.FILE, Option.WHERE);
        List<RunReport.Output> chosen = outputs.stream()
                .filter(output -> request.selects(
                        output.job().name().name(), output.job().launch().variables()))
                .toList();
        if (chosen.size() != 1) {
            throw FigureRequest.refusal(
                    "An image is one file, and %s match. Choose by its path, or by its job with where=\"job=NAME, VARIABLE=VALUE\": %s."
                            .formatted(
                                    chosen.size(),
                                    outputs.stream()
                                            .limit(MOST_LISTED)
                                            .map(output -> output.artifact().path() + " of "
                                                    + output.job().describe())
                                            .collect(joining("; "))));
        }
        Artifact artifact = chosen.getFirst().artifact();
        blobs.verify(artifact.sha256());
        try (InputStream content = Files.newInputStream(blobs.file(artifact.sha256()))) {
            return new Figure(
                    null,
                    images.store(artifact.path(), content),
                    request.find(Option.TITLE)
                            .orElse(artifact.path() + ", written by "
                                    + chosen.getFirst().job().describe()),
                    List.of(artifact.path()));
        }
    }

    private static List<RunReport.Output> matching(OutputPattern pattern, RunReport run) {
        List<RunReport.Output> outputs = run.outputs().stream()
                .filter(output -> pattern.matches(output.artifact().path()))
                .toList();
        if (outputs.isEmpty()) {
            throw FigureRequest.refusal("No stored output matches " + pattern + ". " + listOutputs(run));
        }
        return outputs;
    }

    private static String listOutputs(RunReport run) {
        return run.outputs().isEmpty()
                ? "The run has none."
                : "They include "
                        + run.outputs().stream()
                                .map(output -> output.artifact().path())
                                .distinct()
                                .limit(MOST_LISTED)
                                .collect(joining(", "))
                        + ".";
    }
}
