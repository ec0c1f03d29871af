package dev.sagan.compute;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.plans.Machine;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The jobs that one machine is for: one, or the siblings on a merged pod. */
record Party(List<Job> jobs) {
    // Disk prices are rounded, so one large disk can come out a millionth dearer than its parts.
    private static final int RATE_DECIMALS = 5;

    static Party of(Job job) {
        return new Party(List.of(job));
    }

    /** Whether they differ in nothing but size. Jobs on one pod can read each other's secrets, so those must be the same too. */
    static boolean mayShare(Job one, Job other) {
        return hardwareOf(one).mayMergeWith(hardwareOf(other))
                && Set.copyOf(one.launch().secrets())
                        .equals(Set.copyOf(other.launch().secrets()));
    }

    /** The parties that the first of these jobs could be in, largest first. None leaves one job alone, as each has found no pod. */
    static List<Party> choicesAmong(List<Job> siblings) {
        return IntStream.iterate(siblings.size(), size -> size > 1, size -> size - 1)
                .filter(size -> siblings.size() - size != 1)
                .mapToObj(size -> new Party(List.copyOf(siblings.subList(0, size))))
                .filter(party ->
                        party.asks().allMatch(asked -> party.sum(Machine::gpuCount) <= asked.maxGpusPerMergedPod()))
                .toList();
    }

    Job first() {
        return jobs.getFirst();
    }

    /** "train/0, train/1". */
    String label() {
        return jobs.stream().map(Job::label).collect(joining(", "));
    }

    /** That of the job which may run longest. */
    Duration deadline() {
        return Collections.max(jobs.stream().map(Job::deadline).toList());
    }

    List<Rental.Seat> seats() {
        return jobs.stream()
                .map(job -> new Rental.Seat(job.id(), job.launch().gpuCount()))
                .toList();
    }

    /** A merged pod bills whole until its last job ends, so its rate is held to what keeps that within the jobs' worst cases. */
    Hardware hardware() {
        Hardware first = hardwareOf(first());
        if (jobs.size() == 1) {
            return first;
        }
        BigDecimal worstCase = jobs.stream()
                .map(job -> hardwareOf(job).worstCaseUsd(job.launch().deadline()))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        Duration longest = Collections.max(
                jobs.stream().map(job -> job.launch().deadline()).toList());
        BigDecimal hours =
                Hardware.cost(BigDecimal.ONE, Rental.STARTING_TIME.plus(longest).plus(Rental.COLLECTION_TIME));
        BigDecimal most = worstCase
                .divide(hours, RATE_DECIMALS, RoundingMode.HALF_UP)
                .add(BigDecimal.ONE.movePointLeft(RATE_DECIMALS));
        Machine merged = first.resized(sum(Machine::gpuCount), sum(Machine::volumeGb), sum(Machine::containerDiskGb));
        return new Hardware(merged, first.account(), most, most, first.leavesDisk());
    }

    private Stream<Machine> asks() {
        return jobs.stream().map(job -> hardwareOf(job).asked());
    }

    private int sum(ToIntFunction<Machine> size) {
        return asks().mapToInt(size).sum();
    }

    private static Hardware hardwareOf(Job job) {
        return requireNonNullElse(job.launch().hardware(), Hardware.PLAIN);
    }
}
