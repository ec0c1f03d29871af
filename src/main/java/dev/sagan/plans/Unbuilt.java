package dev.sagan.plans;

import java.util.List;

/** The parts of the plan format that this version refuses. To lift one, delete it here and teach its reader the word. */
enum Unbuilt {
    ESTIMATES("`estimate: %s`", "Use `mean` or `difference`.", "ratio", "interaction", "correlation", "reported"),
    PREDICTION_KEYS(
            "`%s`",
            "Remove it, and use `estimate: mean` or `estimate: difference`.",
            "across",
            "acrossLevels",
            "with",
            "controlling",
            "pointer",
            "lowPointer",
            "highPointer"),
    INTERVALS("`interval: %s`", "Use `t` or `none`.", "bootstrap", "bca");

    private final String subject;
    private final String fix;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> words;

    Unbuilt(String subject, String fix, String... words) {
        this.subject = subject;
        this.fix = fix;
        this.words = List.of(words);
    }

    boolean includes(String word) {
        return words.contains(word);
    }

    String refusal(String word) {
        return subject.replace("%s", word) + " is not supported by this version. " + fix;
    }
}
