package dev.sagan.platform;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Small things done to text before it is stored or shown. */
public final class Texts {
    private Texts() {}

    /** PostgreSQL's text cannot hold the NUL character, which logs and tools do print. */
    public static String storable(String text) {
        return text.replace("\0", "");
    }

    public static @Nullable String blankToNull(@Nullable String text) {
        return text == null || text.isBlank() ? null : text.strip();
    }

    /** At most {@code limit} characters, ending in an ellipsis if any were cut. */
    public static String cut(String text, int limit) {
        if (text.length() <= limit) {
            return text;
        }
        int end = Character.isHighSurrogate(text.charAt(limit - 2)) ? limit - 2 : limit - 1;
        return text.substring(0, end) + "…";
    }

    /** "1 job", "2 jobs". */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** "45 s", "12 min", "3 h 20 min". */
    public static String duration(Duration duration) {
        if (duration.toSeconds() < 120) {
            return duration.toSeconds() + " s";
        }
        if (duration.toHours() == 0) {
            return duration.toMinutes() + " min";
        }
        return duration.toHours() + " h"
                + (duration.toMinutesPart() == 0 ? "" : " " + duration.toMinutesPart() + " min");
    }

    /** Enough of a hash or commit to recognise it. */
    public static String shortHash(String hash) {
        return hash.substring(0, Math.min(7, hash.length()));
    }

    /** As one line of Markdown that reads as the text does, and makes no link, image or emphasis. */
    public static String inMarkdown(String text) {
        return text.strip().replaceAll("\\s+", " ").replaceAll("[\\\\`*_\\[\\]<>&|$]", "\\\\$0");
    }

    /** One word for a POSIX shell, whatever the text holds. */
    public static String shellWord(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
