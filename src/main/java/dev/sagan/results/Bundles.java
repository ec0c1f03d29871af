package dev.sagan.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.artifacts.Artifact;
import dev.sagan.artifacts.BlobStore;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Seals;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.springframework.stereotype.Service;

/** Packs a run so that {@link BundleCheck} can judge it again with no server. It holds no log, environment or secret. */
@Service
public class Bundles {
    private static final long LARGEST_EXTRA = 10_000_000;
    private static final long ALL_EXTRAS = 200_000_000;
    private static final String README = """
            The evidence of one run of Sagan. To check it, zipped or unpacked, with no server:

                sagan evidence PATH-OF-THIS-BUNDLE

            plan.md      the plan as it was approved
            seal.json    all that the approval covers; its SHA-256 is the seal
            bundle.json  the published verdicts, and the SHA-256 of every output
            data/        the outputs, as JOB/PATH; large ones that no prediction reads are left out
            """;

    /** A bundle whose files have been found intact, so that writing it is not likely to break off. */
    public record Packed(Bundle index, BlobStore.Content zip) {}

    private final Experiments experiments;

    private final RunReports reports;
    private final Seals seals;
    private final BlobStore blobs;

    Bundles(Experiments experiments, RunReports reports, Seals seals, BlobStore blobs) {
        this.experiments = experiments;

        this.reports = reports;
        this.seals = seals;
        this.blobs = blobs;
    }

    public Packed of(UUID runId) {
        RunReport report = reports.finished(runId);
        Bundle index = new Bundle(
                Bundle.FORMAT,
                experiments.get(report.run().experimentId()).number(),
                report.commit(),
                report.seal().hash(),
                entries(report),
                report.gates().skipped(),
                report.findings().stream().map(Measurement::of).toList());
        List<Bundle.Entry> included =
                index.outputs().stream().filter(Bundle.Entry::included).toList();
        for (Bundle.Entry entry : included) {
            try {
                blobs.verify(entry.sha256());
            } catch (IOException e) {
                throw Refusal.conflict("artifact_damaged", "Cannot pack " + entry.path() + ": " + e.getMessage() + ".");
            }
        }
        String seal = seals.document(report.seal());
        return new Packed(index, out -> {
            var zip = new ZipArchiveOutputStream(out);
            String folder = index.name() + "/";
            put(zip, folder + "README.txt", README);
            put(
                    zip,
                    folder + Bundle.INDEX,
                    Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(index));
            put(zip, folder + Bundle.PLAN, report.plan().text());
            put(zip, folder + Bundle.SEAL, seal);
            for (Bundle.Entry entry : included) {
                begin(zip, folder + entry.location(), entry.bytes());
                blobs.copy(entry.sha256(), zip);
                zip.closeArchiveEntry();
            }
            zip.close();
        });
    }

    private static List<Bundle.Entry> entries(RunReport report) {
        List<Bundle.Entry> entries = new ArrayList<>();
        long extras = 0;
        for (RunReport.Output output : report.outputs()) {
            Artifact file = output.artifact();
            boolean read = report.plan().predictions().stream()
                    .anyMatch(prediction -> prediction.data().matches(file.path()));
            boolean extra = !read && file.bytes() <= LARGEST_EXTRA && extras + file.bytes() <= ALL_EXTRAS;
            extras += extra ? file.bytes() : 0;
            entries.add(
                    new Bundle.Entry(output.job().label(), file.path(), file.bytes(), file.sha256(), read || extra));
        }
        return entries;
    }

    private static void put(ZipArchiveOutputStream zip, String name, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        begin(zip, name, bytes.length);
        zip.write(bytes);
        zip.closeArchiveEntry();
    }

    private static void begin(ZipArchiveOutputStream zip, String name, long bytes) throws IOException {
        var entry = new ZipArchiveEntry(name);
        // Told beforehand, as a file of over 4 GB needs another header.
        entry.setSize(bytes);
        // The JDK's zips claim to come from DOS, and unzip then garbles names that are not ASCII.
        entry.setUnixMode(UnixStat.FILE_FLAG | UnixStat.DEFAULT_FILE_PERM);
        zip.putArchiveEntry(entry);
    }
}
