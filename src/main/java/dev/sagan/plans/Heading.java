package dev.sagan.plans;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The eleven headings of a plan, in their usual order. */
public enum Heading {
    GOAL("Goal"),
    HYPOTHESIS("Hypothesis"),
    PREDICTION("Prediction"),
    KILL_CRITERION("Kill Criterion"),
    EXPERIMENTAL_SETUP("Experimental Setup"),
    COMPUTE_AND_HARDWARE("Compute and Hardware"),
    ARTIFACTS("Artifacts"),
    VERIFICATION("Verification"),
    RISKS_AND_RED_TEAM("Risks and Red Team"),
    LIKELY_CLEAN_RESULT("Likely Clean Result"),
    APPROVAL_CHECKLIST("Approval Checklist");

    private final String title;

    Heading(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** Ignores case, punctuation, numbering and a plural, and reads an ampersand as "and". */
    boolean matches(String written) {
        return same(title, written);
    }

    static boolean same(String title, String written) {
        return letters(written).equals(letters(title));
    }

    static Optional<Heading> of(String written) {
        return Arrays.stream(values())
                .filter(heading -> heading.matches(written))
                .findFirst();
    }

    private static String letters(String text) {
        return text.toLowerCase(Locale.ROOT).replaceAll("\\band\\b|\\P{L}", "").replaceFirst("s$", "");
    }
}
