package dev.sagan.compute;

import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Redactor;
import dev.sagan.platform.Texts;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a job says of itself over HTTP. A field that is null was left out, and changes nothing.
 *
 * @param heartbeat it only shows that the job is alive, and is no news
 * @param costUsd all that the job has spent on APIs so far
 */
public record ProgressReport(
        boolean heartbeat,
        @Nullable Told<Double> percent,
        @Nullable Told<Integer> remainingMinutes,
        @Nullable String status,
        @Nullable String message,
        @Nullable String errorTail,
        @Nullable BigDecimal costUsd) {
    private static final int LONGEST_MESSAGE = 500;
    private static final int LONGEST_IN_SUMMARY = 2_000;
    private static final int LONGEST_ERROR_LINE = 200;

    /** With null, the job takes back what it said before. */
    public record Told<T>(@Nullable T value) {}

    public @Nullable Double percentValue() {
        return percent == null ? null : percent.value();
    }

    public @Nullable Integer remainingValue() {
        return remainingMinutes == null ? null : remainingMinutes.value();
    }

    public ProgressReport redacted(Redactor redactor) {
        return new ProgressReport(
                heartbeat,
                percent,
                remainingMinutes,
                clean(status, redactor),
                clean(message, redactor),
                clean(errorTail, redactor),
                costUsd);
    }

    /** "40% · 12m remaining · training · epoch 2". Empty if it tells only of cost. */
    public String summary() {
        Double pct = percentValue();
        Integer minutes = remainingValue();
        return Stream.of(
                        pct == null
                                ? null
                                : BigDecimal.valueOf(pct).stripTrailingZeros().toPlainString() + "%",
                        minutes == null ? null : minutes + "m remaining",
                        status,
                        message == null ? null : Texts.cut(message, LONGEST_IN_SUMMARY),
                        errorTail == null
                                ? null
                                : "err: " + Texts.cut(errorTail.lines().toList().getLast(), LONGEST_ERROR_LINE))
                .filter(Objects::nonNull)
                .collect(joining(" · "));
    }

    /** What is shown beside the job. */
    public @Nullable String caption() {
        String text = message == null ? status : message;
        return text == null ? null : Texts.cut(text, LONGEST_MESSAGE);
    }

    boolean tellsOfTheEnd() {
        return errorTail != null || Objects.equals(percentValue(), 100.0);
    }

    private static @Nullable String clean(@Nullable String text, Redactor redactor) {
        return text == null
                ? null
                : Texts.blankToNull(redactor.redact(Texts.storable(text)).strip());
    }
}
