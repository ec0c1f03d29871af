package dev.sagan.results;

import static dev.sagan.platform.schema.Tables.RERUNS;
import static java.util.Objects.requireNonNull;

import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Run;
import dev.sagan.experiments.Runs;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.Seals;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** Which experiments repeat which runs, and how they came out. */
@Service
public class Reruns {
    private final DSLContext db;
    private final Experiments experiments;
    private final Seals seals;
    private final Runs runs;
    private final RunReports reports;
    private final Placements placements;

    Reruns(DSLContext db, Experiments experiments, Seals seals, Runs runs, RunReports reports, Placements placements) {
        this.db = db;
        this.experiments = experiments;
        this.seals = seals;
        this.runs = runs;
        this.reports = reports;
        this.placements = placements;
    }

    public void add(Seal seal, UUID repeatedRunId) {
        db.insertInto(RERUNS)
                .set(RERUNS.SEAL_ID, seal.id())
                .set(RERUNS.RUN_ID, repeatedRunId)
                .execute();
    }

    /** Oldest first. One that was revised before it began repeats nothing any more. */
    public List<Seal> sealsRepeating(UUID runId) {
        return db
                .select(RERUNS.SEAL_ID)
                .from(RERUNS)
                .where(RERUNS.RUN_ID.eq(runId))
                .fetch(row -> seals.get(row.value1()))
                .stream()
                .filter(seal -> runs.under(seal).isPresent()
                        || seals.latest(seal.experimentId()).orElseThrow().id().equals(seal.id()))
                .sorted(Comparator.comparing(Seal::createdAt))
                .toList();
    }

    /** With the run that it repeats, if it does, and then with each rerun of it. */
    public List<RerunComparison> comparisons(RunReport report) {
        return Stream.concat(
                        Stream.of(report.seal()), sealsRepeating(report.run().id()).stream())
                .filter(seal -> seal.plan().repeats() != null)
                .map(this::compare)
                .toList();
    }

    private RerunComparison compare(Seal seal) {
        RunReport first = reports.of(
                        runs.get(requireNonNull(seal.plan().repeats()).runId()))
                .orElseThrow();
        Optional<Run> run = runs.under(seal);
        var firstSide = RerunComparison.Side.of(
                experiments.get(first.run().experimentId()), first.run().id());
        var againSide = RerunComparison.Side.of(
                experiments.get(seal.experimentId()), run.map(Run::id).orElse(null));
        return run.filter(found -> found.completedAt() != null)
                .flatMap(reports::of)
                .map(again -> new RerunComparison(
                        firstSide,
                        againSide,
                        true,
                        RerunComparison.Pair.of(measurements(first), measurements(again)),
                        outputs(first, again),
                        Contrasts.betweenRuns(placements.of(first), placements.of(again))))
                .orElseGet(() -> new RerunComparison(firstSide, againSide, false, List.of(), List.of(), List.of()));
    }

    private static List<Measurement> measurements(RunReport report) {
        return report.findings().stream().map(Measurement::of).toList();
    }

    private record Place(String job, String path) {}

    /** Those that differ first. */
    private static List<RerunComparison.OutputPair> outputs(RunReport first, RunReport again) {
        Map<Place, String> before = hashes(first);
        Map<Place, String> after = hashes(again);
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .map(place -> new RerunComparison.OutputPair(
                        place.job(),
                        place.path(),
                        before.get(place),
                        after.get(place),
                        Objects.equals(before.get(place), after.get(place))))
                .sorted(Comparator.comparing(RerunComparison.OutputPair::identical))
                .toList();
    }

    private static Map<Place, String> hashes(RunReport report) {
        Map<Place, String> hashes = new LinkedHashMap<>();
        report.outputs()
                .forEach(output -> hashes.put(
                        new Place(output.job().label(), output.artifact().path()),
                        output.artifact().sha256()));
        return hashes;
    }
}
