package dev.sagan.health;

import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.BackendSetup;
import dev.sagan.compute.Backends;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobState;
import dev.sagan.compute.Jobs;
import dev.sagan.compute.RentalAlarms;
import dev.sagan.health.HealthCheck.Grade;
import dev.sagan.health.HealthCheck.Section;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

@Component
class BackendChecks implements HealthChecks {
    private static final String SETTINGS = "/settings/compute";

    private final Backends backends;
    private final BackendSetup setup;
    private final Jobs jobs;
    private final RentalAlarms alarms;

    BackendChecks(Backends backends, BackendSetup setup, Jobs jobs, RentalAlarms alarms) {
        this.backends = backends;
        this.setup = setup;
        this.jobs = jobs;
        this.alarms = alarms;
    }

    @Override
    public Section section() {
        return Section.BACKENDS;
    }

    @Override
    public List<HealthCheck> check(boolean probe) {
        List<Job> unfinished = jobs.unfinished();
        List<CompletableFuture<HealthCheck>> asked = backends.all().stream()
                .map(backend -> CompletableFuture.supplyAsync(
                        () -> backend(
                                backend,
                                unfinished.stream()
                                        .filter(job -> job.backend().equals(backend.name()))
                                        .toList(),
                                probe),
                        Thread::startVirtualThread))
                .toList();
        return Stream.of(
                        Stream.of(new HealthCheck(Section.QUEUES, "Jobs", Grade.OK, counts(unfinished), "/machines")),
                        asked.stream().map(CompletableFuture::join),
                        alarms.all().stream()
                                .map(alarm -> new HealthCheck(
                                        Section.BACKENDS,
                                        alarm.backend() + ", account " + alarm.account(),
                                        Grade.FAILED,
                                        alarm.message(),
                                        "/machines")))
                .flatMap(checks -> checks)
                .toList();
    }

    private HealthCheck backend(BackendSettings backend, List<Job> its, boolean probe) {
        String load = backend.kind().label() + ", with " + Texts.count(backend.maxParallelJobs(), "place") + ": "
                + counts(its);
        if (!probe) {
            Grade grade = backend.kind() == BackendSettings.Kind.LOCAL ? Grade.OK : Grade.UNCHECKED;
            return new HealthCheck(Section.BACKENDS, backend.name(), grade, load, SETTINGS);
        }
        try {
            BackendSetup.Check check = setup.check(backend.name());
            return new HealthCheck(
                    Section.BACKENDS,
                    backend.name(),
                    check.ok() ? Grade.OK : Grade.FAILED,
                    check.summary() + " " + counts(its),
                    SETTINGS);
        } catch (Refusal refusal) {
            return new HealthCheck(Section.BACKENDS, backend.name(), Grade.FAILED, refusal.getMessage(), SETTINGS);
        }
    }

    private static String counts(List<Job> unfinished) {
        long queued = unfinished.stream()
                .filter(job -> job.state() == JobState.QUEUED)
                .count();
        return (unfinished.size() - queued) + " under way, " + queued + " queued.";
    }
}
