package dev.sagan.results;

import static java.util.stream.Collectors.joining;

import dev.sagan.artifacts.Artifact;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Run;
import dev.sagan.experiments.Runs;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Actor;
import dev.sagan.writeups.UnboundNumber;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Holds a stored result against its run. It reads no file. */
@Service
public class ResultChecks {
    private final Transactions transactions;
    private final CleanResults results;
    private final Experiments experiments;
    private final Runs runs;
    private final RunReports reports;
    private final Waivers waivers;

    ResultChecks(
            Transactions transactions,
            CleanResults results,
            Experiments experiments,
            Runs runs,
            RunReports reports,
            Waivers waivers) {
        this.transactions = transactions;
        this.results = results;
        this.experiments = experiments;
        this.runs = runs;
        this.reports = reports;
        this.waivers = waivers;
    }

    public ResultCheck of(CleanResult result) {
        return of(result, result.text());
    }

    public Catalogue placeholders(CleanResult result) {
        return groundsOf(result).map(Catalogue::of).orElse(new Catalogue(List.of()));
    }

    /** For the transaction that accepts the result: no edit can come between. */
    public void requireAcceptable(UUID resultId) {
        CleanResult result = results.lock(resultId);
        of(result)
                .requireOk(
                        "This result cannot be accepted yet.",
                        "Mend the text, or waive a number with a reason: on the result's page, or with `sagan result waive`.");
    }

    /** For the transaction that calls a run useful: the result that Sagan drafted, and the newest on it or its experiment. */
    public void requireAcceptable(Run run) {
        Optional<CleanResult> newest = results.ofExperiment(run.experimentId()).stream()
                .filter(result -> result.status() != ResultStatus.ARCHIVED)
                .filter(result -> result.source().runId() == null
                        || run.id().equals(result.source().runId()))
                .findFirst();
        Stream.concat(results.ofRun(run.id()).stream(), newest.stream())
                .map(CleanResult::id)
                .distinct()
                .forEach(this::requireAcceptable);
    }

    /**
     * The caller has checked that it is the owner who speaks.
     *
     * @param number the id of an unbound number, or its text if only one has that
     */
    public ResultCheck waive(UUID resultId, String number, String reason, Actor owner) {
        return transactions.call(() -> {
            CleanResult result = results.lock(resultId);
            List<UnboundNumber> unbound = of(result).unbound();
            List<UnboundNumber> named = unbound.stream()
                    .filter(found -> found.id().equals(number) || found.text().equals(number))
                    .toList();
            if (named.size() != 1) {
                throw Refusal.conflict(
                        "no_such_number",
                        unbound.isEmpty()
                                ? "This result has no number that needs a waiver."
                                : "That names no single unbound number of the text as it now stands. Name one by its id:\n"
                                        + unbound.stream()
                                                .map(found ->
                                                        found.id() + "  " + found.text() + " in: " + found.sentence())
                                                .collect(joining("\n")));
            }
            waivers.add(result, named.getFirst(), reason, owner);
            return of(result);
        });
    }

    ResultCheck of(CleanResult result, ResultText text) {
        return groundsOf(result)
                .map(grounds -> ResultCheck.of(true, grounds.remarksOn(text), waivers.of(result.id())))
                .orElseGet(() -> ResultCheck.of(false, List.of(), List.of()));
    }

    Optional<Grounds> groundsOf(CleanResult result) {
        return groundsOf(result.source(), () -> results.artifacts(result.id()));
    }

    /** Empty on a record that Sagan does not drive. Elsewhere, leaving the run out avoids nothing: its outputs name it. */
    Optional<Grounds> groundsOf(CleanResult.Source source, Supplier<List<Artifact>> artifacts) {
        Optional<Run> named = Optional.ofNullable(source.runId()).map(runs::get);
        Optional<UUID> experimentId = named.filter(run -> run.pin() != null)
                .map(Run::experimentId)
                .or(() -> Optional.ofNullable(source.experimentId()))
                .or(() -> named.map(Run::experimentId));
        if (experimentId.filter(id -> !experiments.get(id).isDriven()).isPresent()) {
            return Optional.empty();
        }
        return named.flatMap(reports::of)
                .or(() -> artifacts.get().stream()
                        .map(Artifact::runId)
                        .distinct()
                        .sorted()
                        .flatMap(id -> reports.of(runs.get(id)).stream())
                        .findFirst())
                .map(report ->
                        new Grounds(report, reports.ofFollowUps(report.run().experimentId())));
    }

    public boolean isAccepted(CleanResult result) {
        UUID runId = result.source().runId();
        return result.status() == ResultStatus.APPROVED
                || result.status() == ResultStatus.SHARED
                || (runId != null && runs.get(runId).classification() == Run.Classification.USEFUL);
    }
}
