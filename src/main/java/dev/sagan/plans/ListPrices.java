package dev.sagan.plans;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Prices jobs at RunPod's list prices of May 2026. Other back ends' machines cost nothing here. */
final class ListPrices {
    private record Gpu(String usdPerHour, List<String> names) {}

    private static final List<Gpu> GPUS = List.of(
            new Gpu("2.69", List.of("H100", "H100 SXM", "NVIDIA H100 80GB HBM3")),
            new Gpu("2.39", List.of("H100 PCIe", "NVIDIA H100 PCIe")),
            new Gpu("1.49", List.of("A100", "A100 SXM", "NVIDIA A100-SXM4-80GB")),
            new Gpu("1.39", List.of("A100 PCIe", "NVIDIA A100 80GB PCIe")),
            new Gpu("0.86", List.of("L40S", "NVIDIA L40S")),
            new Gpu("0.59", List.of("RTX4090", "NVIDIA GeForce RTX 4090")));
    private static final BigDecimal USD_PER_GB_HOUR =
            new BigDecimal("0.10").divide(BigDecimal.valueOf(730), MathContext.DECIMAL128);
    private static final BigDecimal MILLIS_PER_HOUR =
            BigDecimal.valueOf(Duration.ofHours(1).toMillis());
    private static final Duration COLLECTION = Duration.ofMinutes(30);

    private ListPrices() {}

    static Cost price(List<JobEntry> entries, Problems problems) {
        BigDecimal gpuHours = BigDecimal.ZERO;
        BigDecimal compute = BigDecimal.ZERO;
        BigDecimal storage = BigDecimal.ZERO;
        BigDecimal api = BigDecimal.ZERO;
        BigDecimal worstCase = BigDecimal.ZERO;
        for (JobEntry entry : entries) {
            JobSpec job = entry.template();
            BigDecimal copies = BigDecimal.valueOf(entry.matrix().size());
            api = api.add(entry.apiUsd().multiply(copies));
            Machine machine = job.machine();
            if (machine == null) {
                continue;
            }
            BigDecimal hours = hours(Objects.requireNonNullElse(job.estimate(), Duration.ZERO), copies);
            BigDecimal gpus = BigDecimal.valueOf(machine.gpuCount());
            gpuHours = gpuHours.add(hours.multiply(gpus));
            if (job.backend().equals(JobReader.RUNPOD)) {
                BigDecimal gpuRate =
                        usdPerGpuHour(machine, job.line(), problems).multiply(gpus);
                BigDecimal diskRate = USD_PER_GB_HOUR.multiply(BigDecimal.valueOf(rentedGb(machine)));
                compute = compute.add(hours.multiply(gpuRate));
                storage = storage.add(hours.multiply(diskRate));
                worstCase = worstCase.add(
                        hours(job.deadline().plus(COLLECTION), copies).multiply(gpuRate.add(diskRate)));
            } else if (!job.backend().equals(JobReader.LOCAL)) {
                problems.warning(
                        job.line(),
                        "Back end `" + job.backend() + "` has no list prices, so this job's machine is unpriced.");
            }
        }
        return new Cost(gpuHours.doubleValue(), cents(compute), cents(storage), cents(api), cents(worstCase.add(api)));
    }

    private static BigDecimal usdPerGpuHour(Machine machine, int line, Problems problems) {
        String type = machine.gpuType();
        if (type == null) {
            return BigDecimal.ZERO;
        }
        for (Gpu gpu : GPUS) {
            if (gpu.names().stream().anyMatch(name -> simplify(name).equals(simplify(type)))) {
                return new BigDecimal(gpu.usdPerHour());
            }
        }
        problems.warning(
                line,
                "GPU type `" + type + "` is unpriced: the cost leaves it out. There are list prices for "
                        + Spelling.list(
                                GPUS.stream().map(gpu -> gpu.names().getFirst()).toList()) + ".");
        return BigDecimal.ZERO;
    }

    /** A network volume is paid for whether or not the job runs. */
    private static long rentedGb(Machine machine) {
        return (long) machine.containerDiskGb() + (machine.networkVolumeId() == null ? machine.volumeGb() : 0);
    }

    private static String simplify(String gpuType) {
        return gpuType.toUpperCase(Locale.ROOT).replaceAll("[ _-]", "");
    }

    private static BigDecimal hours(Duration each, BigDecimal copies) {
        return BigDecimal.valueOf(each.toMillis()).multiply(copies).divide(MILLIS_PER_HOUR, MathContext.DECIMAL128);
    }

    private static BigDecimal cents(BigDecimal usd) {
        return usd.setScale(2, RoundingMode.HALF_UP);
    }
}
