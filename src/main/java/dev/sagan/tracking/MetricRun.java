package dev.sagan.tracking;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One training run: a job's metrics file, or a run that an MLflow client started.
 *
 * @param groupId what MLflow calls its experiment
 * @param params with its job's matrix variables
 * @param metrics by key, in order
 * @param badLines of its metrics file
 * @param problems the first few things that were wrong with that file
 */
public record MetricRun(
        UUID id,
        String name,
        long groupId,
        @Nullable UUID experimentId,
        @Nullable UUID jobId,
        MetricRunStatus status,
        boolean deleted,
        Instant startedAt,
        @Nullable Instant endedAt,
        Map<String, String> params,
        Map<String, String> tags,
        Map<String, LatestValue> metrics,
        long badLines,
        List<String> problems) {
    public static final String NAME_TAG = "mlflow.runName";
    public static final String USER_TAG = "mlflow.user";
    public static final String PARENT_TAG = "mlflow.parentRunId";

    /** The point with the highest step, and how many points the series has been sent. */
    public record LatestValue(double value, long step, Instant at, long points) {
        /** To five significant digits, for people. */
        public String text() {
            if (!Double.isFinite(value)) {
                return String.valueOf(value);
            }
            BigDecimal exact = BigDecimal.valueOf(value);
            boolean isCount = value == Math.rint(value) && Math.abs(value) < 1e15;
            BigDecimal shown = (isCount ? exact : exact.round(new MathContext(5))).stripTrailingZeros();
            return Math.abs(value) < 1e15 && shown.scale() < 0
                    ? shown.toPlainString()
                    : shown.toString().replace('E', 'e');
        }
    }

    /** Takes an id with dashes or, as MLflow writes it, without. */
    public static UUID parseId(String text) {
        return tryParseId(text).orElseThrow(() -> Refusal.notFound("There is no run " + Texts.cut(text, 80) + "."));
    }

    public static Optional<UUID> tryParseId(String text) {
        String hex = text.replace("-", "");
        return hex.length() == 32 && hex.chars().allMatch(HexFormat::isHexDigit)
                ? Optional.of(
                        new UUID(HexFormat.fromHexDigitsToLong(hex, 0, 16), HexFormat.fromHexDigitsToLong(hex, 16, 32)))
                : Optional.empty();
    }

    public String href() {
        return "/metrics/runs/" + id;
    }
}
