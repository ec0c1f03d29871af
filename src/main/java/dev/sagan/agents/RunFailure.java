package dev.sagan.agents;

import dev.sagan.platform.Texts;
import org.jspecify.annotations.Nullable;

/**
 * What stopped a run, and what the owner can do about it. Stored as JSON with the run.
 *
 * @param evidence the words of the API or the program, or the end of a log
 */
public record RunFailure(
        FailureKind kind,
        String cause,
        String fix,
        @Nullable String evidence) {
    private static final int LONGEST_PART = 3_000;

    /** From a message that gives the cause in its first sentence and then the fix, as a refusal's does. */
    static RunFailure of(FailureKind kind, String message) {
        int end = message.indexOf(". ");
        return end < 0
                ? new RunFailure(kind, message, "Put that right, then retry.", null)
                : new RunFailure(kind, message.substring(0, end + 1), message.substring(end + 2), null);
    }

    public static RunFailure badKey(String evidence) {
        return new RunFailure(
                FailureKind.BAD_KEY,
                "The model's API refused the key, token or login.",
                "Give a valid one in Settings, then retry.",
                evidence);
    }

    public static RunFailure contextOverflow(String evidence) {
        return new RunFailure(
                FailureKind.CONTEXT_OVERFLOW,
                "The conversation outgrew what the model can take in one call.",
                "Make the task smaller, or give the role a model with a larger context; then retry.",
                evidence);
    }

    public static RunFailure programError(String cause, @Nullable String evidence) {
        return new RunFailure(
                FailureKind.PROGRAM_ERROR,
                cause,
                "Read the end of the transcript, and check the program's version and the machine's free memory; then retry.",
                Texts.blankToNull(evidence));
    }

    /** All of it as one text. */
    public String message() {
        return cause + " " + fix + (evidence == null ? "" : "\n" + evidence);
    }

    RunFailure after(int resumes) {
        String again =
                resumes == 1 ? "It happened again after a resume." : "It went on through " + resumes + " resumes.";
        return resumes == 0 ? this : new RunFailure(kind, cause + " " + again, fix, evidence);
    }

    RunFailure cleaned(Cleaner cleaner) {
        return new RunFailure(
                kind,
                cleaner.text(cause, LONGEST_PART),
                cleaner.text(fix, LONGEST_PART),
                evidence == null ? null : cleaner.text(evidence, LONGEST_PART));
    }
}
