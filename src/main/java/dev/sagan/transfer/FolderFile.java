package dev.sagan.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sagan.plans.Plans;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Sha256;
import java.util.HexFormat;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file of a task folder, by its path there. Without {@code content}, it is in the store. */
@SuppressWarnings("ArrayRecordComponent") // Files are compared by their hashes.
public record FolderFile(String path, String sha256, long bytes, byte @Nullable [] content) {
    static final String BODY = "body.md";
    static final String EVENTS = "events.jsonl";
    static final String COMMENTS = "comments.jsonl";
    static final String LATEST_PLAN = "plan.md";
    /** Holds, by status, what a folder that was left behind has in another form. */
    static final String LEFTOVER = "leftover/";

    static final Pattern PLAN = Pattern.compile("plans/v([1-9]\\d{0,5})\\.md");

    public FolderFile {
        if (path == null || Stream.of(path.split("/", -1)).anyMatch(Set.of("", ".", "..")::contains)) {
            throw Refusal.invalid("\"" + path + "\" is not a path inside a task's folder.");
        }
        if (content != null) {
            sha256 = HexFormat.of().formatHex(Sha256.newDigest().digest(content));
            bytes = content.length;
        } else if (isRead(path) || sha256 == null || !sha256.matches("[0-9a-f]{64}")) {
            throw Refusal.invalid(path + " needs its content or, if it is only to be kept, its sha256.");
        }
    }

    static FolderFile of(String path, byte[] content) {
        return new FolderFile(path, "", 0, content);
    }

    static FolderFile of(String path, String text) {
        return of(path, text.getBytes(UTF_8));
    }

    static String planPath(int version) {
        return "plans/v" + version + ".md";
    }

    /** Whether an import reads it, rather than only keeping it. */
    static boolean isRead(String path) {
        return path.equals(BODY)
                || path.equals(LATEST_PLAN)
                || isLog(path, EVENTS)
                || isLog(path, COMMENTS)
                || PLAN.matcher(path).matches();
    }

    static boolean isLog(String path, String name) {
        return path.equals(name) || (path.startsWith(LEFTOVER) && path.endsWith("/" + name));
    }

    String text() {
        return Plans.decode(requireNonNull(content));
    }
}
