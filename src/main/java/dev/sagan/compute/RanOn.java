package dev.sagan.compute;

import static java.util.stream.Collectors.joining;

import dev.sagan.artifacts.BlobStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A machine's own account of itself, as the wrapper took it. Stored as JSON with the job.
 *
 * @param system its kernel and processor, such as "Linux 6.8.0 x86_64"
 * @param gpus those that the job could see
 * @param packagesSha256 the stored list of {@link Packages}; null if the wrapper made none
 */
public record RanOn(
        String host,
        String system,
        List<Gpu> gpus,
        @Nullable String packagesSha256) {
    // Where there is no driver, nvidia-smi prints its complaint as if it were the answer.
    private static final Pattern GPU_LINE = Pattern.compile("(.+), (\\d+(?:\\.\\d+)+)");

    public record Gpu(String name, String driver) {}

    /** Null if the wrapper never began. */
    static @Nullable RanOn collect(JobDirectory directory, BlobStore blobs) throws IOException {
        String text = directory.ranOn().orElse("");
        if (text.isEmpty()) {
            return null;
        }
        byte[] packages = directory.packages();
        return parse(
                text,
                packages.length == 0
                        ? null
                        : blobs.put(out -> out.write(packages)).sha256());
    }

    /** The line of {@code uname -snrm}, and then one for each GPU. */
    static RanOn parse(String text, @Nullable String packagesSha256) {
        List<String> words =
                new ArrayList<>(List.of(text.lines().findFirst().orElse("").split(" ", -1)));
        String host = words.size() > 1 ? words.remove(1) : "";
        List<Gpu> gpus = text.lines()
                .skip(1)
                .map(line -> GPU_LINE.matcher(line.strip()))
                .filter(Matcher::matches)
                .map(line -> new Gpu(line.group(1), line.group(2)))
                .toList();
        return new RanOn(host, String.join(" ", words), gpus, packagesSha256);
    }

    /** "2 × NVIDIA L4". Empty with none. */
    public String gpuWords() {
        return gpus.stream()
                .collect(Collectors.groupingBy(Gpu::name, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(model -> model.getValue() + " × " + model.getKey())
                .collect(joining(", "));
    }

    /** Empty with no GPU. */
    public String driver() {
        return gpus.isEmpty() ? "" : gpus.getFirst().driver();
    }
}
