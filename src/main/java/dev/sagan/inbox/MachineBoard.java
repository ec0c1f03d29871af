package dev.sagan.inbox;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.sagan.compute.Job;
import dev.sagan.compute.JobState;
import dev.sagan.compute.Jobs;
import dev.sagan.compute.Rental;
import dev.sagan.compute.Rentals;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.stereotype.Service;

/** All that runs or bills on any back end, joined to the work that it is for. */
@Service
public class MachineBoard {
    public static final Duration PERIOD = Duration.ofDays(30);

    /** An unfinished job that has no machine of its own. */
    public record JobLine(Job job, Label label) {}

    /**
     * What the machines of one project or account cost.
     *
     * @param spentUsd over the whole lives of those that were there in the last {@link #PERIOD}
     */
    public record Share(String name, BigDecimal usdPerHour, BigDecimal spentUsd) {}

    public record Spending(List<Share> byProject, List<Share> byAccount) {}

    private final Rentals rentals;
    private final Jobs jobs;
    private final Labels labels;
    private final Projects projects;

    MachineBoard(Rentals rentals, Jobs jobs, Labels labels, Projects projects) {
        this.rentals = rentals;
        this.jobs = jobs;
        this.labels = labels;
        this.projects = projects;
    }

    /** Those that may bill, oldest first. */
    public List<MachineLine> open() {
        return rentals.open().stream().map(this::line).toList();
    }

    /** Those that are gone too. */
    public List<MachineLine> ofExperiment(UUID experimentId) {
        return rentals.ofExperiment(experimentId).stream().map(this::line).toList();
    }

    public MachineLine get(UUID id) {
        return line(rentals.get(id));
    }

    /** Those that have a place first. */
    public List<JobLine> otherJobs() {
        Set<UUID> onMachines = rentals.open().stream()
                .map(Rental::jobId)
                .filter(Objects::nonNull)
                .collect(toSet());
        Map<UUID, Label> named = new HashMap<>();
        return jobs.unfinished().stream()
                .filter(job -> !onMachines.contains(job.id()))
                .sorted(Comparator.comparing(job -> job.state() == JobState.QUEUED))
                .map(job -> new JobLine(job, named.computeIfAbsent(job.scopeId(), labels::ofScope)))
                .toList();
    }

    public Extension extensionOf(Job job) {
        return new Extension(
                job,
                rate(rentals.ofExperiment(job.scopeId()).stream()
                        .filter(rental -> job.id().equals(rental.jobId()) && rental.used())
                        .toList()));
    }

    public Spending spending() {
        List<Rental> recent = rentals.since(Instant.now().minus(PERIOD));
        Map<UUID, String> titles = projects.all().stream().collect(toMap(Project::id, Project::title));
        return new Spending(
                shares(
                        recent,
                        rental -> rental.projectId() == null
                                ? "No project"
                                : titles.getOrDefault(rental.projectId(), "No project")),
                shares(recent, rental -> rental.backend() + ", " + rental.account()));
    }

    /** What those that are not gone cost an hour. */
    public static BigDecimal rate(List<Rental> machines) {
        return machines.stream()
                .filter(rental -> rental.state() != Rental.State.GONE)
                .map(Rental::usdPerHour)
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    public static BigDecimal spent(List<Rental> machines) {
        return machines.stream().map(Rental::spentUsd).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static List<Share> shares(List<Rental> machines, Function<Rental, String> name) {
        return machines.stream().collect(groupingBy(name, TreeMap::new, toList())).entrySet().stream()
                .map(group -> new Share(group.getKey(), rate(group.getValue()), spent(group.getValue())))
                .filter(share ->
                        share.spentUsd().signum() > 0 || share.usdPerHour().signum() > 0)
                .sorted(Comparator.comparing(Share::spentUsd).reversed())
                .toList();
    }

    private MachineLine line(Rental rental) {
        UUID jobId = rental.jobId();
        if (jobId == null) {
            return new MachineLine(rental, null, null, false);
        }
        Job job = jobs.get(jobId);
        return new MachineLine(rental, job, labels.ofScope(job.scopeId()), rentals.owesNothing(rental));
    }
}
