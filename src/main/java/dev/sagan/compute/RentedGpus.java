package dev.sagan.compute;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The GPUs that a machine was asked to have. */
public record RentedGpus(@Nullable String type, int count, String words) {
    /** Empty for an orphan. */
    public static Optional<RentedGpus> of(Rental rental) {
        return Optional.ofNullable(rental.shape())
                .map(shape -> new RentedGpus(shape.gpuType(), shape.gpuCount(), shape.gpus()));
    }
}
