package dev.sagan.results;

import static java.util.Objects.requireNonNullElse;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.writeups.Bound;
import dev.sagan.writeups.Part;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What changed between two versions of a result, as a reader saw them: with their numbers filled in. Versions count from 1.
 *
 * @param diff unified, and empty if they read the same
 */
public record VersionDiff(int from, int to, String diff) {
    private static final int CONTEXT_LINES = 3;

    /**
     * Refuses a version that is not there.
     *
     * @param versions newest first
     * @param from null for the one before {@code to}
     * @param to null for the newest
     */
    public static VersionDiff of(List<CleanResult.Version> versions, @Nullable Integer from, @Nullable Integer to) {
        int newer = requireNonNullElse(to, versions.size());
        List<String> after = lines(numbered(versions, newer).text());
        int older = requireNonNullElse(from, Math.max(1, newer - 1));
        List<String> before = lines(numbered(versions, older).text());
        List<String> unified = UnifiedDiffUtils.generateUnifiedDiff(
                "version " + older, "version " + newer, before, DiffUtils.diff(before, after), CONTEXT_LINES);
        return new VersionDiff(older, newer, String.join("\n", unified));
    }

    public static CleanResult.Version numbered(List<CleanResult.Version> newestFirst, int number) {
        if (number < 1 || number > newestFirst.size()) {
            throw Refusal.notFound("There is no version " + number + ". This result has "
                    + Texts.count(newestFirst.size(), "version") + ", from 1.");
        }
        return newestFirst.get(newestFirst.size() - number);
    }

    private static List<String> lines(ResultText text) {
        return "Title: %s\nClaim: %s\nConfidence: %s\n\n%s"
                .formatted(text.title(), text.claim(), Objects.toString(text.confidence(), "not stated"), body(text))
                .lines()
                .toList();
    }

    /** A figure stays its placeholder, which changes when the figure does; its address would not. */
    private static String body(ResultText text) {
        StringBuilder body = new StringBuilder(text.bodyMd());
        text.bindings().reversed().stream()
                .filter(binding -> binding.part() == Part.BODY && binding.value() instanceof Bound.Figure)
                .forEach(binding -> body.replace(binding.start(), binding.end(), binding.placeholder()));
        return body.toString();
    }
}
