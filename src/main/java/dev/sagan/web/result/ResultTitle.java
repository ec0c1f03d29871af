package dev.sagan.web.result;

import dev.sagan.writeups.Confidence;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A stored title may end in its confidence, which pages set apart. */
public record ResultTitle(String claim, boolean namesConfidence) {
    private static final Pattern SUFFIX = Pattern.compile(" \\((LOW|MODERATE|HIGH) confidence\\)$");

    public static ResultTitle of(String stored) {
        String claim = SUFFIX.matcher(stored).replaceFirst("");
        return new ResultTitle(claim, !claim.equals(stored));
    }

    String stored(@Nullable Confidence confidence) {
        return namesConfidence && confidence != null && !claim.isBlank()
                ? claim + " (" + confidence + " confidence)"
                : claim;
    }
}
