package dev.sagan.api;

import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Verdict;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The verdict on one prediction, or on one of its groups. The reason says why one is uninterpretable. */
public record PredictionResult(
        String id,
        Map<String, String> group,
        Verdict verdict,
        @Nullable Double estimate,
        @Nullable Double low,
        @Nullable Double high,
        int n,
        int missing,
        @Nullable String reason) {

    public static PredictionResult of(Finding finding) {
        return new PredictionResult(
                finding.id(),
                finding.group(),
                finding.verdict(),
                finding.estimate(),
                finding.low(),
                finding.high(),
                finding.n(),
                finding.missing(),
                finding.reason());
    }
}
