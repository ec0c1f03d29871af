package dev.sagan.tracking;

import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SeriesTest {
    private final RunLog log = service(RunLog.class);
    private final UUID id = log.start(Reach.OWNER, RunGroup.DEFAULT, Instant.now(), Map.of());

    private void write(Map<String, List<MetricPoint>> points) {
        log.log(Reach.OWNER, id, new RunLog.Batch(points, Map.of(), Map.of()));
    }

    private MetricRun run() {
        return service(MetricRuns.class).get(Reach.OWNER, id);
    }

    private Curve curve(Curve.Window window) {
        return service(SeriesReader.class)
                .curves(List.of(run()), "loss", window)
                .getFirst();
    }

    @Test
    void aMillionPointsAreThinnedWithEverySpikeAndGap() {
        Map<Long, Double> odd = Map.of(
                1L,
                50.0,
                333_333L,
                1e6,
                333_334L,
                -7.0,
                333_335L,
                Double.NaN,
                777_777L,
                Double.POSITIVE_INFINITY,
                999_998L,
                9.0);
        // The later half first: steps may come in any order.
        for (long start : List.of(500_000L, 0L)) {
            for (long from = start; from < start + 500_000; from += 50_000) {
                write(Map.of(
                        "loss",
                        LongStream.range(from, from + 50_000)
                                .mapToObj(step -> new MetricPoint(step, 1, odd.getOrDefault(step, Math.sin(step))))
                                .toList()));
            }
        }

        Curve thinned = curve(Curve.Window.of(null, null, 1000));
        Curve zoomed = curve(Curve.Window.of(333_332L, 333_335L, 1000));

        assertThat(thinned.total()).isEqualTo(1_000_000);
        assertThat(thinned.steps())
                .hasSizeBetween(600, 1000)
                .isSorted()
                .startsWith(0L)
                .endsWith(999_999L)
                .containsAll(odd.keySet());
        assertThat(thinned.values())
                .isEqualTo(thinned.steps().stream()
                        .map(step -> odd.getOrDefault(step, Math.sin(step)))
                        .toList());
        assertThat(zoomed.thinned()).isFalse();
        assertThat(zoomed.values()).containsExactly(Math.sin(333_332), 1e6, -7.0, Double.NaN);
        assertThat(run().metrics().get("loss"))
                .isEqualTo(new MetricRun.LatestValue(Math.sin(999_999), 999_999, Instant.ofEpochMilli(1), 1_000_000));
    }

    @Test
    void writersThatRaceLoseNothing() {
        try (var writers = Executors.newVirtualThreadPerTaskExecutor()) {
            List<CompletableFuture<Void>> written = IntStream.range(0, 4)
                    .mapToObj(writer -> CompletableFuture.runAsync(
                            () -> {
                                for (int step = writer; step < 200; step += 4) {
                                    List<MetricPoint> point = List.of(new MetricPoint(step, step, step));
                                    write(Map.of("loss", point, "acc", point));
                                }
                            },
                            writers))
                    .toList();
            written.forEach(CompletableFuture::join);
        }

        assertThat(service(SeriesReader.class).history(run(), "acc", null, 1000))
                .extracting(MetricPoint::step)
                .isEqualTo(LongStream.range(0, 200).boxed().toList());
        assertThat(run().metrics().get("loss").value()).isEqualTo(199);
    }

    @Test
    void valuesLoggedWithNoStepAreDrawnAsTheyCame() {
        List.of(3.0, 1.0, 2.0).forEach(value -> write(Map.of("loss", List.of(new MetricPoint(0, 1, value)))));

        assertThat(curve(Curve.Window.of(null, null, 10)))
                .isEqualTo(new Curve(id, run().name(), 3, false, true, List.of(0L, 1L, 2L), List.of(3.0, 1.0, 2.0)));
        assertThat(run().metrics().get("loss").value()).isEqualTo(2);
    }

    @Test
    void aRunTakesNoKeysPastItsLimitButKeepsThoseItHas() {
        List<MetricPoint> point = List.of(new MetricPoint(0, 1, 1));
        write(IntStream.range(0, Pairs.MOST_KEYS)
                .boxed()
                .collect(Collectors.toMap(index -> "k" + index, index -> point)));

        assertThatThrownBy(() -> write(Map.of("another", point, "k0", List.of(new MetricPoint(1, 2, 5)))))
                .hasMessageContaining("10000 metrics");
        assertThat(run().metrics())
                .hasSize(Pairs.MOST_KEYS)
                .extractingByKey("k0")
                .extracting(MetricRun.LatestValue::value)
                .isEqualTo(5.0);
        log.setDeleted(Reach.OWNER, id, true);
    }
}
