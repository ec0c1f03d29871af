package dev.sagan.evidence;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a finding's interval was computed. */
public enum Method {
    ONE_SAMPLE_T,
    PAIRED_T,
    WELCH,
    WILSON,
    POINT_ONLY;

    public String describe() {
        return switch (this) {
            case ONE_SAMPLE_T -> "one-sample t interval";
            case PAIRED_T -> "paired t interval";
            case WELCH -> "Welch t interval";
            case WILSON -> "Wilson score interval";
            case POINT_ONLY -> "point estimate with no interval";
        };
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
