package dev.sagan.compute;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.compute.backend.MachineProvider;
import dev.sagan.compute.backend.Shape;
import dev.sagan.plans.Machine;
import dev.sagan.plans.Substitutions;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The machines that a sealed job may have, in the order that they are tried. */
final class RentalShapes {
    private static final int MOST = 200;

    private RentalShapes() {}

    /** The cloud type changes first, then the region, the GPU and the account. Fewer GPUs are the last resort. */
    static List<Shape> of(Machine asked, @Nullable String account, MachineProvider provider) {
        Substitutions swaps = asked.substitutions();
        List<String> known = provider.accounts();
        List<String> accounts =
                firstThen(account != null && known.contains(account) ? account : known.getFirst(), swaps.accounts())
                        .stream()
                        .flatMap(Optional::stream)
                        .filter(known::contains)
                        .toList();
        List<Machine.CloudType> clouds = Stream.concat(Stream.of(asked.cloudType()), swaps.cloudTypes().stream())
                .flatMap(cloud -> cloud == Machine.CloudType.ALL
                        ? Stream.of(Machine.CloudType.SECURE, Machine.CloudType.COMMUNITY)
                        : Stream.of(cloud))
                .distinct()
                .limit(provider.isMarket() ? 2 : 1)
                .toList();
        // A network volume is in one data centre, and belongs to one account.
        boolean tied = asked.networkVolumeId() != null;
        List<Optional<String>> regions =
                firstThen(asked.dataCenterId(), tied || !provider.isMarket() ? List.of() : swaps.dataCenterIds());
        List<Optional<String>> gpus = firstThen(asked.gpuType(), asked.gpuCount() == 0 ? List.of() : swaps.gpuTypes());
        int fewest = Math.min(asked.gpuCount(), requireNonNullElse(swaps.minGpuCount(), asked.gpuCount()));
        return IntStream.iterate(asked.gpuCount(), count -> count >= fewest, count -> count - 1)
                .boxed()
                .flatMap(count -> accounts.stream()
                        .limit(tied ? 1 : accounts.size())
                        .flatMap(payer -> gpus.stream()
                                .flatMap(gpu -> regions.stream()
                                        .flatMap(region -> clouds.stream()
                                                .map(cloud -> new Shape(
                                                        payer,
                                                        gpu.orElse(null),
                                                        count,
                                                        cloud,
                                                        region.orElse(null),
                                                        asked.image(),
                                                        asked.volumeGb(),
                                                        asked.containerDiskGb(),
                                                        asked.networkVolumeId()))))))
                .limit(MOST)
                .toList();
    }

    /** Empty if the provider has no such hardware, or if it is under the plan's floor. A GPU of unknown memory is no substitute. */
    static Optional<MachineProvider.Quote> quote(Shape shape, Machine asked, MachineProvider provider)
            throws IOException {
        return provider.quote(shape)
                .filter(quote -> Objects.equals(shape.gpuType(), asked.gpuType())
                        || quote.vramGb() >= asked.substitutions().minVramGb());
    }

    private static List<Optional<String>> firstThen(@Nullable String first, List<String> others) {
        return Stream.concat(
                        Stream.of(Optional.ofNullable(first)), others.stream().map(Optional::of))
                .distinct()
                .toList();
    }
}
