package dev.sagan.evidence;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a finding's interval was computed. */
public enum Method {
    ONE_SAMPLE_T,
    PAIRED_T,
    WELCH,
    WILSON,
    NEWCOMBE,
    FIELLER,
    FISHER_Z,
    BOOTSTRAP,
    BCA,
    /** The estimate, and the interval if there is one, are the experiment's own. */
    REPORTED,
    POINT_ONLY;

    public String describe() {
        return switch (this) {
            case ONE_SAMPLE_T -> "one-sample t interval";
            case PAIRED_T -> "paired t interval";
            case WELCH -> "Welch t interval";
            case WILSON -> "Wilson score interval";
            case NEWCOMBE -> "Newcombe score interval";
            case FIELLER -> "Fieller interval";
            case FISHER_Z -> "Fisher z interval";
            case BOOTSTRAP -> "expanded percentile bootstrap interval";
            case BCA -> "expanded BCa bootstrap interval";
            case REPORTED -> "computed by the experiment's own code";
            case POINT_ONLY -> "point estimate with no interval";
        };
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
