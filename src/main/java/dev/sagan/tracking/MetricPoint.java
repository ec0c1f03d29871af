package dev.sagan.tracking;

import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** One value of a series, which may be NaN or infinite. The time is in milliseconds since 1970. */
public record MetricPoint(long step, long time, double value) {
    static final int PACKED_BYTES = 24;
    static final Comparator<MetricPoint> BY_STEP =
            Comparator.comparingLong(MetricPoint::step).thenComparingLong(MetricPoint::time);
    static final Comparator<MetricPoint> BY_TIME = Comparator.comparingLong(MetricPoint::time)
            .thenComparingLong(MetricPoint::step)
            .thenComparingDouble(MetricPoint::value);

    /** The stored form. */
    static byte[] pack(List<MetricPoint> points) {
        ByteBuffer packed = ByteBuffer.allocate(points.size() * PACKED_BYTES);
        points.forEach(point -> packed.putLong(point.step).putLong(point.time).putDouble(point.value));
        return packed.array();
    }

    static void unpack(byte[] bytes, Consumer<MetricPoint> reader) {
        ByteBuffer packed = ByteBuffer.wrap(bytes);
        while (packed.hasRemaining()) {
            reader.accept(new MetricPoint(packed.getLong(), packed.getLong(), packed.getDouble()));
        }
    }
}
