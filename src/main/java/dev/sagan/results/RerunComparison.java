package dev.sagan.results;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Texts;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run beside the rerun of it. Their data are never pooled.
 *
 * @param done whether the rerun has its verdicts; until then the lists are empty
 */
public record RerunComparison(
        Side first,
        Side again,
        boolean done,
        List<Pair> predictions,
        List<OutputPair> outputs,
        List<Difference> differences) {
    /** {@code runId} is null until it has begun. */
    public record Side(
            int number, UUID experimentId, @Nullable UUID runId, Status status, String href) {
        static Side of(Experiment experiment, @Nullable UUID runId) {
            return new Side(experiment.number(), experiment.id(), runId, experiment.status(), experiment.href());
        }
    }

    /** One of the two is null for a group that only the other run has. */
    public record Pair(
            String name,
            @Nullable Measurement first,
            @Nullable Measurement again,
            boolean sameVerdict) {
        static List<Pair> of(List<Measurement> first, List<Measurement> again) {
            Map<String, Measurement> before = byName(first);
            Map<String, Measurement> after = byName(again);
            return Stream.concat(first.stream(), again.stream())
                    .map(Measurement::name)
                    .distinct()
                    .map(name -> {
                        Measurement then = before.get(name);
                        Measurement now = after.get(name);
                        return new Pair(
                                name, then, now, then != null && now != null && then.verdict() == now.verdict());
                    })
                    .toList();
        }

        private static Map<String, Measurement> byName(List<Measurement> measurements) {
            return measurements.stream()
                    .collect(Collectors.toMap(Measurement::name, Function.identity(), (one, other) -> one));
        }
    }

    /** A hash is null for the run that has no such output. */
    public record OutputPair(
            String job,
            String path,
            @Nullable String firstSha256,
            @Nullable String againSha256,
            boolean identical) {
        public String words() {
            if (firstSha256 == null || againSha256 == null) {
                return firstSha256 == null ? "only in the rerun" : "only in the first run";
            }
            return identical ? "identical" : "differs";
        }
    }

    /** "The same verdict in 2 of 2; the same bytes in 3 of 4 outputs." */
    public String headline() {
        if (!done) {
            return "The rerun has no verdicts: it is " + again.status().words() + ".";
        }
        return "The same verdict in "
                + predictions.stream().filter(Pair::sameVerdict).count() + " of " + predictions.size()
                + "; the same bytes in "
                + outputs.stream().filter(OutputPair::identical).count() + " of "
                + Texts.count(outputs.size(), "output") + ".";
    }
}
