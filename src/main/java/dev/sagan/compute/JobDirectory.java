package dev.sagan.compute;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.compute.backend.Channel;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.Texts;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** What the wrapper keeps in a job directory. The job can write there too, so nothing is taken for well-formed. */
record JobDirectory(Channel channel) {
    static final String LOG = "log";
    static final String WORK = "work";
    static final String METRICS = "metrics.jsonl";
    static final String SECRETS = "secrets";

    private static final int SMALL = 4096;
    private static final int LONGEST_LIST = 1 << 18;
    private static final double MOST_USD = 1e9;
    private static final Pattern MANIFEST_LINE = Pattern.compile("(\\\\?)([0-9a-f]{64}) [ *]\\./(.+)", Pattern.DOTALL);
    private static final Pattern NOT_IN_WORK = Pattern.compile("^/|(^|/)\\.\\.(/|$)|\\x00");

    enum Phase implements Coded {
        UNPACK,
        SETUP,
        COMMAND
    }

    enum Interruption implements Coded {
        STOP,
        DEADLINE
    }

    record Progress(
            @Nullable Double percent,
            @Nullable String message,
            @Nullable BigDecimal costUsd) {}

    /** Empty until the wrapper has written its manifest, and for ever if it died first. */
    Optional<Integer> exitCode() throws IOException {
        return small("exit").filter(text -> text.matches("\\d{1,3}")).map(Integer::valueOf);
    }

    Phase phase() throws IOException {
        return small("phase").flatMap(text -> Coded.find(Phase.class, text)).orElse(Phase.UNPACK);
    }

    Optional<Interruption> interruption() throws IOException {
        return small("ended-by").flatMap(text -> Coded.find(Interruption.class, text));
    }

    Optional<Instant> heartbeat() throws IOException {
        return small("heartbeat")
                .filter(text -> text.matches("\\d{1,11}"))
                .map(text -> Instant.ofEpochSecond(Long.parseLong(text)));
    }

    Optional<String> ranOn() throws IOException {
        return small("ran-on");
    }

    byte[] packages() throws IOException {
        try (InputStream in = channel.read("packages", 0).orElse(InputStream.nullInputStream())) {
            return in.readNBytes(LONGEST_LIST);
        }
    }

    String workFolder() {
        return channel.location() + "/" + WORK;
    }

    void requestStop() throws IOException {
        channel.write("stop").close();
    }

    /** Sets all that has been added to the deadline, so it is safe to repeat. */
    void extend(long extraSeconds) throws IOException {
        try (OutputStream out = channel.write("extra-seconds")) {
            out.write((extraSeconds + "\n").getBytes(UTF_8));
        }
    }

    /** For a directory whose wrapper did not live to remove them. */
    void forgetSecrets() throws IOException {
        if (channel.size(SECRETS) > 0) {
            channel.write(SECRETS).close();
        }
    }

    /** The latest percentage, message and cost among the last lines. A line that is not JSON is passed over. */
    Progress progress() throws IOException {
        String file = "progress.jsonl";
        Double percent = null;
        String message = null;
        BigDecimal costUsd = null;
        for (String line : text(file, Math.max(0, channel.size(file) - SMALL))
                .orElse("")
                .lines()
                .toList()) {
            JsonNode report = parse(line);
            if (report.path("progressPct").isNumber()) {
                percent = Math.clamp(report.path("progressPct").doubleValueOpt().orElse(0), 0, 100);
            }
            double cost = report.path("costUsd").doubleValueOpt().orElse(-1);
            if (cost >= 0) {
                costUsd = BigDecimal.valueOf(Math.min(cost, MOST_USD));
            }
            if (report.path("message").isString()) {
                message = Texts.cut(Texts.storable(report.path("message").stringValue()), 500);
            }
        }
        return new Progress(percent, message, costUsd);
    }

    /** All that may be a declared output, links included. */
    List<String> matches() throws IOException {
        try (InputStream in = channel.read("matches", 0).orElse(InputStream.nullInputStream())) {
            return Arrays.stream(new String(in.readAllBytes(), UTF_8).split("\0", -1))
                    .filter(path -> path.startsWith("./"))
                    .map(path -> path.substring(2))
                    .toList();
        }
    }

    /** Path to hash, as the machine computed them. It may list more than the declared outputs. */
    Map<String, String> manifest() throws IOException {
        return hashes("manifest");
    }

    /** The same for the last set of checkpoints that the wrapper saw whole. The job may have changed them since. */
    Map<String, String> wholeCheckpoints() throws IOException {
        Map<String, String> hashes = hashes("checkpoints");
        hashes.keySet().removeIf(path -> NOT_IN_WORK.matcher(path).find());
        return hashes;
    }

    private Map<String, String> hashes(String file) throws IOException {
        Map<String, String> hashes = new HashMap<>();
        try (var lines = new BufferedReader(
                new InputStreamReader(channel.read(file, 0).orElse(InputStream.nullInputStream()), UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                Matcher entry = MANIFEST_LINE.matcher(line);
                if (entry.matches()) {
                    hashes.put(entry.group(1).isEmpty() ? entry.group(3) : unescape(entry.group(3)), entry.group(2));
                }
            }
        }
        return hashes;
    }

    // sha256sum starts a line with a backslash when it had to escape the name.
    private static String unescape(String name) {
        return Pattern.compile("\\\\([nr\\\\])")
                .matcher(name)
                .replaceAll(escape -> Matcher.quoteReplacement(escape.group().translateEscapes()));
    }

    static JsonNode parse(String line) {
        try {
            return Json.MAPPER.readTree(line);
        } catch (JacksonException e) {
            return Json.object();
        }
    }

    private Optional<String> small(String path) throws IOException {
        return text(path, 0).map(text -> Texts.storable(text).strip());
    }

    private Optional<String> text(String path, long offset) throws IOException {
        Optional<InputStream> file = channel.read(path, offset);
        if (file.isEmpty()) {
            return Optional.empty();
        }
        try (InputStream in = file.get()) {
            return Optional.of(new String(in.readNBytes(SMALL), UTF_8));
        }
    }
}
