package dev.sagan.tracking;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Some runs side by side. */
public record RunComparison(List<MetricRun> runs) {
    /** Those whose value is not the same in every run. To lack one is to differ. */
    public List<String> differingParams() {
        return keys(MetricRun::params).filter(this::differs).toList();
    }

    public Map<String, String> sharedParams() {
        Map<String, String> shared =
                new TreeMap<>(runs.isEmpty() ? Map.of() : runs.getFirst().params());
        shared.keySet().removeIf(this::differs);
        return shared;
    }

    /** Losses first, and the machine's own measures last. */
    public List<String> metricKeys() {
        return keys(MetricRun::metrics)
                .sorted(Comparator.comparing((String key) -> key.startsWith("system/"))
                        .thenComparing(key -> !key.toLowerCase(Locale.ROOT).contains("loss")))
                .toList();
    }

    /** What sets one of the runs apart. */
    public Map<String, String> distinctionsOf(MetricRun run) {
        Map<String, String> own = new TreeMap<>(run.params());
        own.keySet().removeIf(key -> !differs(key));
        return own;
    }

    private boolean differs(String param) {
        String first = runs.getFirst().params().get(param);
        return runs.stream().anyMatch(run -> !Objects.equals(first, run.params().get(param)));
    }

    private Stream<String> keys(Function<MetricRun, Map<String, ?>> of) {
        return runs.stream()
                .flatMap(run -> of.apply(run).keySet().stream())
                .distinct()
                .sorted();
    }
}
