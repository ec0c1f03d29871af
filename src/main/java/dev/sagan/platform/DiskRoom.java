package dev.sagan.platform;

import java.nio.file.Path;
import java.util.Locale;

/** The free space of the disk that holds the home. */
public record DiskRoom(double freeGib) {
    private static final double GIB = 1L << 30;
    private static final double LEAST_GIB = 0.25;
    private static final double COMFORTABLE_GIB = 5;

    public static DiskRoom at(Path folder) {
        return new DiskRoom(folder.toFile().getUsableSpace() / GIB);
    }

    public boolean isComfortable() {
        return freeGib >= COMFORTABLE_GIB;
    }

    public boolean isTooLittle() {
        return freeGib < LEAST_GIB;
    }

    /** With the fix, unless it is comfortable. */
    public String describe() {
        return String.format(Locale.ROOT, "%.1f GiB free", freeGib)
                + (isComfortable() ? "" : ", and the home keeps every output. Make room, or move SAGAN_HOME.");
    }
}
