package dev.sagan.compute.runpod;

import static java.util.Map.entry;

import dev.sagan.compute.backend.Rejected;
import dev.sagan.compute.backend.Shape;
import dev.sagan.compute.runpod.RunPodApi.Account;
import dev.sagan.plans.Machine.CloudType;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds what RunPod would rent for a shape, at what price, and whether it has any. */
final class Catalog {
    private static final Duration FRESH_FOR = Duration.ofSeconds(30);
    private static final int CONTAINER_GB_PER_VCPU = 10;
    private static final int FEWEST_VCPUS = 2;

    /** For names that the catalog lacks, or that could mean several of its GPUs. */
    private static final Map<String, String> ALIASES = Map.ofEntries(
            entry("H100", "NVIDIA H100 80GB HBM3"),
            entry("H200", "NVIDIA H200"),
            entry("A100", "NVIDIA A100-SXM4-80GB"),
            entry("A10080GB", "NVIDIA A100-SXM4-80GB"),
            entry("A6000", "NVIDIA RTX A6000"),
            entry("4090", "NVIDIA GeForce RTX 4090"));

    private static final Comparator<Offer> BEST_FIRST =
            Comparator.comparing((Offer offer) -> !offer.available()).thenComparing(Offer::usdPerHour);

    /**
     * Either GPUs or CPUs.
     *
     * @param usdPerHour without disks
     */
    record Offer(
            Wire.@Nullable Gpu gpu,
            Wire.@Nullable Cpu cpu,
            @Nullable String dataCenter,
            BigDecimal usdPerHour,
            int vramGb,
            boolean available) {}

    private record Question(Account account, String path) {}

    private record Answer(RunPodApi.Reply reply, Instant staleAt) {}

    private final Map<Question, Answer> answers = new ConcurrentHashMap<>();
    private final RunPodApi api;

    Catalog(RunPodApi api) {
        this.api = api;
    }

    Optional<Offer> find(Account account, Shape shape) throws IOException {
        String volume = shape.networkVolumeId();
        if (shape.gpuCount() == 0 && volume == null) {
            throw new Rejected(
                    "RunPod gives a CPU pod no volume of its own, so a stop or restart would erase its outputs."
                            + " Give the job a `networkVolumeId`, or run it on another back end.");
        }
        String dataCenter = shape.dataCenterId();
        if (volume != null) {
            String home = dataCenterOf(account, volume);
            if (shape.cloudType() != CloudType.SECURE || (dataCenter != null && !dataCenter.equals(home))) {
                return Optional.empty();
            }
            dataCenter = home;
        }
        return (shape.gpuCount() == 0 ? cpus(account, shape, dataCenter) : gpus(account, shape, dataCenter))
                .stream().min(BEST_FIRST);
    }

    private String dataCenterOf(Account account, String volume) throws IOException {
        RunPodApi.Reply reply = ask(account, "/network-volumes/" + RunPodApi.encode(volume));
        if (reply.saysNotFound()) {
            throw new Rejected(account + " has no network volume \"" + volume
                    + "\". Copy its id from RunPod's Storage page into `networkVolumeId`.");
        }
        return reply.as(Wire.NetworkVolume.class).dataCenter();
    }

    private List<Offer> gpus(Account account, Shape shape, @Nullable String dataCenter) throws IOException {
        boolean secure = shape.cloudType() == CloudType.SECURE;
        String path = "/catalog/gpus?include=AVAILABILITY&product=POD&count=" + shape.gpuCount() + "&cloud="
                + shape.cloudType();
        List<Offer> offers = new ArrayList<>();
        for (Wire.GpuType type : ask(account, path).as(Wire.GpuTypes.class).gpus()) {
            BigDecimal each = secure ? type.price().secure() : type.price().community();
            if (isMeant(type, shape.gpuType())
                    && (secure ? type.secure() : type.community())
                    && each != null
                    && each.signum() > 0) {
                offers.add(new Offer(
                        new Wire.Gpu(type.id(), shape.gpuCount()),
                        null,
                        dataCenter,
                        each.multiply(BigDecimal.valueOf(shape.gpuCount())),
                        type.memory(),
                        inStock(type.availability(), type.dataCenters(), dataCenter)));
            }
        }
        return offers;
    }

    private List<Offer> cpus(Account account, Shape shape, @Nullable String dataCenter) throws IOException {
        // RunPod limits a CPU pod's container disk by its vCPUs, which come in powers of two.
        int needed = Math.max(FEWEST_VCPUS, Math.ceilDiv(shape.containerDiskGb(), CONTAINER_GB_PER_VCPU));
        int vcpus = Integer.highestOneBit(needed - 1) * 2;
        String path = "/catalog/cpus?include=AVAILABILITY&product=POD&vcpuCount=" + vcpus;
        List<Offer> offers = new ArrayList<>();
        for (Wire.CpuType type : ask(account, path).as(Wire.CpuTypes.class).cpus()) {
            BigDecimal each = type.price().securePerVcpu();
            if (each != null && each.signum() > 0) {
                offers.add(new Offer(
                        null,
                        new Wire.Cpu(type.id(), vcpus),
                        dataCenter,
                        each.multiply(BigDecimal.valueOf(vcpus)),
                        0,
                        inStock(type.availability(), type.dataCenters(), dataCenter)));
            }
        }
        return offers;
    }

    private static boolean isMeant(Wire.GpuType type, @Nullable String asked) {
        if (asked == null) {
            return true;
        }
        String name = simplify(ALIASES.getOrDefault(simplify(asked), asked));
        return name.equals(simplify(type.id())) || name.equals(simplify(type.name()));
    }

    private static String simplify(String name) {
        return name.toUpperCase(Locale.ROOT).replaceAll("[ _-]", "");
    }

    private static boolean inStock(
            @Nullable String overall, @Nullable List<Wire.Stock> places, @Nullable String dataCenter) {
        if (dataCenter == null || places == null) {
            return !"NONE".equals(overall);
        }
        return places.stream()
                .anyMatch(place ->
                        place.id().equals(dataCenter) && !place.availability().equals("NONE"));
    }

    private RunPodApi.Reply ask(Account account, String path) throws IOException {
        Instant now = Instant.now();
        answers.values().removeIf(answer -> answer.staleAt().isBefore(now));
        Question question = new Question(account, path);
        Answer known = answers.get(question);
        if (known != null) {
            return known.reply();
        }
        RunPodApi.Reply reply = api.get(account, path);
        if (reply.status() == 200) {
            answers.put(question, new Answer(reply, now.plus(FRESH_FOR)));
        }
        return reply;
    }
}
