package dev.sagan.plans;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a plan's {@code upload} sends an output. */
public sealed interface UploadTarget {
    /** The store's own bucket. */
    record Store() implements UploadTarget {}

    record Bucket(InputSource.Bucket folder) implements UploadTarget {}

    /** Its revision is a branch. */
    record Hub(InputSource.Hub folder) implements UploadTarget {
        private static final Pattern WITHOUT_BRANCH = Pattern.compile("(hf://(?:datasets/)?+[^/@]+/[^/@]+)(/.*)?");
    }

    /**
     * Reads a target as a plan writes it.
     *
     * @throws IllegalArgumentException with the cause and the fix
     */
    static UploadTarget of(String text) {
        if (text.equals("store")) {
            return new Store();
        }
        String refusal = "`" + text + "` is no place to upload to. Write `store`, `s3://bucket/folder`, "
                + "`hf://owner/model` or `hf://datasets/owner/name`.";
        if (!text.matches("(s3|hf)://\\P{Cc}*") || text.matches(".*/\\.\\.?(/.*)?|.*://.*//.*")) {
            throw new IllegalArgumentException(refusal);
        }
        Matcher bare = Hub.WITHOUT_BRANCH.matcher(text);
        try {
            InputSource place = InputSource.of(
                    bare.matches() ? bare.group(1) + "@main" + requireNonNullElse(bare.group(2), "") : text);
            return place instanceof InputSource.Hub hub ? new Hub(hub) : new Bucket((InputSource.Bucket) place);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(refusal, e);
        }
    }
}
