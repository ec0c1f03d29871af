package dev.sagan.compute.runpod;

import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.Backends;
import dev.sagan.compute.Jobs;
import dev.sagan.compute.Rental;
import dev.sagan.compute.RentalAlarms;
import dev.sagan.compute.Rentals;
import dev.sagan.platform.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;

/** A back end of the shared server whose RunPod is a stand-in. */
final class RunPodBench implements AutoCloseable {
    static final String H100 =
            "gpuType: H100\ngpuCount: 1\ncloudType: SECURE\nimage: example/torch\nestimatedMinutes: 0.01\n";

    final String name;
    final StandInRunPod runpod;

    private final BackendSettings settings;

    RunPodBench(Path folder) throws IOException {
        this(folder, "pods-" + UUID.randomUUID().toString().substring(0, 8));
    }

    RunPodBench(Path folder, String name) throws IOException {
        this.name = name;
        runpod = new StandInRunPod(folder);
        settings =
                service(Backends.class).save(name, new BackendConfig.RunPod(StandInRunPod.ACCOUNTS, runpod.url()), 8);
        StandInRunPod.ACCOUNTS.forEach(
                account -> service(Secrets.class).put(settings.keySecret(account), StandInRunPod.key(account)));
    }

    /** Those that may bill. */
    List<Rental> rentals() {
        return service(Rentals.class).open().stream()
                .filter(rental -> rental.backend().equals(name))
                .toList();
    }

    List<String> alarms() {
        return service(RentalAlarms.class).all().stream()
                .filter(alarm -> alarm.backend().equals(name))
                .map(RentalAlarms.Alarm::message)
                .toList();
    }

    /** Waits, and has the reconciler come round sooner than it would, as saving a back end does. */
    void until(Callable<Boolean> condition) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(300))
                .atMost(Duration.ofMinutes(1))
                .until(() -> {
                    boolean met = condition.call();
                    if (!met) {
                        service(Backends.class).save(name, settings.config(), settings.maxParallelJobs());
                    }
                    return met;
                });
    }

    /** No pod of Sagan's runs, and the ledger has exactly those that still have a disk. */
    void assertAccountedFor() {
        until(() -> rentals().stream().allMatch(Rental::isKeptDisk));
        List<StandInPod> left = runpod.pods().stream()
                .filter(pod -> pod.name().startsWith(service(Rentals.class).mark())
                        && !pod.status().equals("TERMINATED"))
                .toList();
        assertThat(left).allMatch(pod -> pod.status().equals("EXITED"));
        assertThat(rentals())
                .extracting(Rental::name)
                .containsExactlyInAnyOrderElementsOf(
                        left.stream().map(StandInPod::name).toList());
    }

    /** Leaves no alarm or disk in the shared server's inbox. */
    @Override
    public void close() throws IOException {
        try (runpod) {
            runpod.trouble = null;
            runpod.ignoresStops = false;
            service(Jobs.class).unfinished().stream()
                    .filter(job -> job.backend().equals(name))
                    .forEach(service(Jobs.class)::stop);
            until(() -> service(Jobs.class).unfinished().stream()
                    .noneMatch(job -> job.backend().equals(name)));
            rentals().stream()
                    .filter(rental -> rental.wanted() != Rental.Wanted.DELETED)
                    .forEach(rental -> service(Rentals.class).delete(rental.id()));
            until(() -> rentals().isEmpty() && alarms().isEmpty());
            service(Backends.class).retire(name);
        }
    }
}
