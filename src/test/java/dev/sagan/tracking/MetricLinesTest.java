package dev.sagan.tracking;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class MetricLinesTest {
    private static final Instant NOW = Instant.ofEpochMilli(5000);

    private static MetricLines.Piece whole(String text) {
        return MetricLines.read(Bookmark.START, text.getBytes(UTF_8), true, NOW);
    }

    @Test
    void readsLinesAsProgramsWriteThem() {
        MetricLines.Piece read = whole("\uFEFF" + """
                {"step": 10, "loss": NaN, "eval": {"acc": {"top1": 0.5}}, "done": false, "note": "text", "list": [1], "none": null}\r
                {"global_step": 20.0, "loss": -Infinity, "timestamp": 1700000000.5}

                {"loss": "Infinity"}
                {"step": "40", "name": "loss", "value": 1e999, "_timestamp": 1700000000600}""");

        assertThat(read.points()).containsOnlyKeys("loss", "eval.acc.top1", "done");
        assertThat(read.points().get("loss"))
                .containsExactly(
                        new MetricPoint(10, 5000, Double.NaN),
                        new MetricPoint(20, 1_700_000_000_500L, Double.NEGATIVE_INFINITY),
                        new MetricPoint(3, 5000, Double.POSITIVE_INFINITY),
                        new MetricPoint(40, 1_700_000_000_600L, Double.POSITIVE_INFINITY));
        assertThat(read.points().get("done")).containsExactly(new MetricPoint(10, 5000, 0));
        assertThat(read.next().problems()).isEmpty();
    }

    @Test
    void badLinesAreCountedAndTheFirstFewNamed() {
        MetricLines.Piece read = whole("""
                loss=3
                [1]
                {"step": 1.5, "loss": 1}
                {"message": "hello"}
                {"\\u0000": 1, "loss": 2}
                {"loss": 1}{"loss": 2}
                {"step": NaN, "loss": 1}
                {"step": 1e30, "loss": 1}
                %s
                {"loss": 4}
                {"loss": 5""".formatted("{\"a\":".repeat(5000)));

        assertThat(read.points().get("loss")).extracting(MetricPoint::value).containsExactly(2.0, 4.0);
        assertThat(read.next().badLines()).isEqualTo(10);
        assertThat(read.next().problems())
                .containsExactly(
                        "Line 1 is not valid JSON.",
                        "Line 2 is not a JSON object.",
                        "Line 3 has a step that is not a whole number.",
                        "Line 4 has no number.",
                        "Line 5 has a key that is not 1 to 250 printable characters.");
    }

    @Test
    void aFileReadAsItGrowsGivesWhatItGivesWhole() {
        String text = "{\"é\": 1.25}\n{bad\n" + "x".repeat(3 * MetricLines.LONGEST_LINE_BYTES)
                + "{\"é\": 9}\n{\"é\": 2}\r\n{\"é\": 3}";
        byte[] file = text.getBytes(UTF_8);
        Bookmark at = Bookmark.START;
        List<MetricPoint> points = new ArrayList<>();

        for (int size = 1;
                size <= file.length;
                size += size < 40 || size > file.length - 60 ? 1 : Math.min(400_000, file.length - 59 - size)) {
            MetricLines.Piece piece =
                    MetricLines.read(at, Arrays.copyOfRange(file, (int) at.offset(), size), size == file.length, NOW);
            points.addAll(piece.points().getOrDefault("é", List.of()));
            at = piece.next();
            assertThat(size - at.offset()).as("bytes held back").isLessThanOrEqualTo(MetricLines.LONGEST_LINE_BYTES);
        }

        assertThat(points)
                .isEqualTo(whole(text).points().get("é"))
                .extracting(MetricPoint::value)
                .containsExactly(1.25, 2.0, 3.0);
        assertThat(at).isEqualTo(whole(text).next());
        assertThat(at.problems()).containsExactly("Line 2 is not valid JSON.", "Line 3 is longer than 1 MiB.");
    }
}
