package dev.sagan.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.plans.Plans;
import dev.sagan.plans.Prediction;
import dev.sagan.plans.PredictionsCheck;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** Output files, stored as blobs with no extension, and the predictions that a test makes about them. */
final class Study {
    private final Path directory;
    private final List<DataFile> files = new ArrayList<>();

    Study(Path directory) {
        this.directory = directory;
    }

    Study file(String path, String text) {
        return file(path, text.getBytes(UTF_8), Map.of());
    }

    Study file(String path, String text, Map<String, String> columns) {
        return file(path, text.getBytes(UTF_8), columns);
    }

    Study file(String path, byte[] bytes, Map<String, String> columns) {
        try {
            files.add(new DataFile(path, Files.write(Files.createTempFile(directory, "blob", ""), bytes), columns));
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One of R's data sets, as its write.csv saved it. */
    Study dataSet(String name) {
        try (InputStream bytes = Study.class.getResourceAsStream("/evidence/" + name)) {
            return file(name, bytes.readAllBytes(), Map.of());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<DataFile> files() {
        return files;
    }

    List<Finding> findings(String... keys) {
        return Evidence.evaluate(predictions(keys), files);
    }

    Finding finding(String keys) {
        List<Finding> findings = findings(keys);
        assertThat(findings).hasSize(1);
        return findings.getFirst();
    }

    /** The reason of a finding that must be uninterpretable. */
    String reason(String keys) {
        Finding finding = finding(keys);
        assertThat(finding.verdict()).isEqualTo(Verdict.UNINTERPRETABLE);
        return finding.reason();
    }

    /** Predictions H1, H2 and so on, each from the inside of a YAML flow mapping. */
    static List<Prediction> predictions(String... keys) {
        String block = IntStream.range(0, keys.length)
                .mapToObj(i -> "- {id: H%d, claim: It holds, %s}\n".formatted(i + 1, keys[i]))
                .collect(Collectors.joining());
        PredictionsCheck check = Plans.predictions("```predictions\n" + block + "```\n");
        assertThat(check.errors()).isEmpty();
        return check.predictions();
    }

    static byte[] gzip(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
