package dev.sagan.plans;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where an input comes from. A {@code path} names a file or a folder, has no slash at its ends, and may be empty. */
public sealed interface InputSource {
    record Local() implements InputSource {}

    /** Its path starts with the job's label. */
    record EarlierOutput(int number, String path) implements InputSource {
        private static final Pattern FORM = Pattern.compile("#(\\d{1,9})/([^/].*?)/*");
    }

    record Bucket(String bucket, String path) implements InputSource {
        private static final Pattern FORM = Pattern.compile("s3://([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])(?:/(.*?))?/*");
    }

    record Hub(boolean isDataset, String repository, String revision, String path) implements InputSource {
        private static final Pattern FORM = Pattern.compile(
                "hf://(datasets/)?+(\\w[\\w.-]*(?:/\\w[\\w.-]*)?)" + "@(\\w(?:[\\w.-]|%2[Ff])*)(?:/(.*?))?/*");
    }

    /**
     * Reads an input as a plan writes it.
     *
     * @throws IllegalArgumentException with the cause and the fix
     */
    static InputSource of(String text) {
        if (text.startsWith("#")) {
            Matcher parts = match(EarlierOutput.FORM, text, "`#157/job/path`, with the experiment's number");
            return new EarlierOutput(Integer.parseInt(parts.group(1)), parts.group(2));
        }
        if (text.startsWith("s3://")) {
            Matcher parts = match(Bucket.FORM, text, "`s3://bucket/key`");
            return new Bucket(parts.group(1), requireNonNullElse(parts.group(2), ""));
        }
        if (text.startsWith("hf://")) {
            Matcher parts = match(
                    Hub.FORM, text, "`hf://owner/model@main` or `hf://datasets/owner/name@main`, then any `/path`");
            return new Hub(
                    parts.group(1) != null,
                    parts.group(2),
                    URLDecoder.decode(parts.group(3), UTF_8),
                    requireNonNullElse(parts.group(4), ""));
        }
        if (text.matches("[A-Za-z][A-Za-z0-9+.-]*://.*")) {
            throw new IllegalArgumentException("An input's address starts with `hf://` or `s3://`. "
                    + "Download any other, and give its local path.");
        }
        return new Local();
    }

    private static Matcher match(Pattern form, String text, String example) {
        Matcher parts = form.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("`" + text + "` is not an input's address. Write " + example + ".");
        }
        return parts;
    }
}
