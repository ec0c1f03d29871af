package dev.sagan.compute.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Has a machine put a range of the file {@code $name} to an address, with curl. */
record CurlPut(URI address, long offset, long length) {
    private static final Pattern STATUS = Pattern.compile("status=(\\d{3})");
    private static final Pattern TAG = Pattern.compile("(?i)\\betag: *([!-~]+)");
    private static final Pattern COMPLAINT = Pattern.compile("curl: \\(\\d+\\)[ -~]{0,200}");

    /** The address is a credential, so it comes this way and is in no list of processes. */
    byte[] input() {
        return address.toASCIIString().getBytes(UTF_8);
    }

    /** curl's meter is the sign of life that keeps the call open. */
    String script() {
        return """
                url=$(head -c %d)
                command -v curl >/dev/null || exit 0
                tail -c +%d "$name" | head -c %d | curl -q -g -K /dev/fd/3 -T - -H 'Content-Length: %3$d' \\
                    -H 'Transfer-Encoding:' -H 'Expect:' --connect-timeout 30 --speed-limit 1 --speed-time 120 \\
                    -D - -o /dev/null -w ' status=%%{http_code}' 2>&1 3<<END
                url = "$url"
                END
                echo ' ended'
                """.formatted(input().length, offset + 1, length);
    }

    /** Empty if the machine has no curl. */
    Optional<String> tag(String printed) throws IOException {
        if (printed.isEmpty()) {
            return Optional.empty();
        }
        Optional<String> complaint =
                COMPLAINT.matcher(printed).results().map(MatchResult::group).findFirst();
        String status = first(STATUS, printed);
        if (complaint.isPresent() || !status.startsWith("2")) {
            throw new IOException(complaint.orElse(address.getAuthority() + " answered " + status));
        }
        return Optional.of(first(TAG, printed));
    }

    private static String first(Pattern form, String printed) {
        return form.matcher(printed)
                .results()
                .map(found -> found.group(1))
                .findFirst()
                .orElse("");
    }
}
