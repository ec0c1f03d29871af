package dev.sagan.results;

import static dev.sagan.platform.schema.Tables.VERDICTS;

import dev.sagan.artifacts.Artifact;
import dev.sagan.artifacts.BlobStore;
import dev.sagan.evidence.DataFile;
import dev.sagan.evidence.Evidence;
import dev.sagan.evidence.Finding;
import dev.sagan.evidence.SkippedData;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.plans.Plan;
import dev.sagan.plans.Prediction;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.schema.tables.records.VerdictsRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** Computes a run's verdicts from its stored outputs, and keeps them. */
@Service
public class Verdicts {
    private final DSLContext db;
    private final BlobStore blobs;

    Verdicts(DSLContext db, BlobStore blobs) {
        this.db = db;
        this.blobs = blobs;
    }

    /** Slow, so not for a transaction. Each file that a prediction reads is first checked against its hash. */
    public List<Finding> compute(RunReport report) throws IOException {
        List<Prediction> predictions = report.plan().predictions();
        SealedPlan sealed = report.seal().plan();
        if (sealed.formatVersion() != Plan.FORMAT_VERSION
                || !sealed.predictions()
                        .equals(predictions.stream()
                                .map(SealedPlan.SealedPrediction::of)
                                .toList())) {
            throw Refusal.conflict(
                    "stale_plan_hash",
                    "This version of Sagan reads the predictions differently from the one that sealed them.");
        }
        List<DataFile> files = new ArrayList<>();
        for (RunReport.Output output : report.outputs()) {
            Artifact artifact = output.artifact();
            if (predictions.stream().anyMatch(prediction -> prediction.data().matches(artifact.path()))) {
                blobs.verify(artifact.sha256());
                Map<String, String> columns =
                        new HashMap<>(output.job().launch().variables());
                columns.putIfAbsent("job", output.job().name().name());
                files.add(new DataFile(artifact.path(), blobs.file(artifact.sha256()), columns));
            }
        }
        return SkippedData.explain(
                Evidence.evaluate(predictions, files),
                predictions,
                report.plan().jobs(),
                report.gates().skipped());
    }

    public void store(UUID runId, List<Finding> findings) {
        db.batchInsert(IntStream.range(0, findings.size())
                        .mapToObj(position -> new VerdictsRecord()
                                .setRunId(runId)
                                .setPosition(position)
                                .setPredictionId(findings.get(position).id())
                                .setVerdict(findings.get(position).verdict().label())
                                .setFinding(Json.toColumn(findings.get(position))))
                        .toList())
                .execute();
    }

    public List<Finding> of(UUID runId) {
        return db.selectFrom(VERDICTS)
                .where(VERDICTS.RUN_ID.eq(runId))
                .orderBy(VERDICTS.POSITION)
                .fetch(row -> Json.fromColumn(row.getFinding(), Finding.class));
    }
}
