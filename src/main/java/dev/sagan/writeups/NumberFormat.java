package dev.sagan.writeups;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.evidence.Digits;
import dev.sagan.platform.Refusal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a placeholder shows its number: {@code 2}, {@code %}, {@code +1%}, {@code pp}. Python's {@code +.1%} and {@code .2f} do too.
 *
 * @param decimals null for three significant digits
 */
public record NumberFormat(boolean signed, @Nullable Integer decimals, Unit unit) {
    public static final NumberFormat USUAL = new NumberFormat(false, null, Unit.NONE);
    private static final Pattern SHAPE = Pattern.compile("(\\+)?(?:\\.?(\\d)f?)?(%|pp)?");

    public enum Unit {
        NONE,
        PERCENT,
        /** A hundred times the value, for the writer to follow with "points". */
        POINTS
    }

    static NumberFormat parse(@Nullable String written) {
        Matcher shape = SHAPE.matcher(requireNonNullElse(written, "").replace(" ", ""));
        if (!shape.matches()) {
            throw Refusal.invalid(
                    "After the bar, write + for a sign, a digit for the decimals, and % for per cent or pp for points, as in |+1%.");
        }
        Unit unit = shape.group(3) == null ? Unit.NONE : shape.group(3).equals("%") ? Unit.PERCENT : Unit.POINTS;
        return new NumberFormat(
                shape.group(1) != null, shape.group(2) == null ? null : Integer.valueOf(shape.group(2)), unit);
    }

    /** A count keeps all its digits. */
    public String count(long value) {
        return new NumberFormat(signed, requireNonNullElse(decimals, 0), unit).measure((double) value);
    }

    public String measure(double value) {
        return measure(value, Digits.USUAL);
    }

    /** {@code significant} counts only if the writer chose no decimals. */
    public String measure(double value, Digits significant) {
        BigDecimal scaled = BigDecimal.valueOf(value).movePointRight(unit == Unit.NONE ? 0 : 2);
        String digits = decimals == null
                ? significant.format(scaled.abs().doubleValue())
                : scaled.abs().setScale(decimals, RoundingMode.HALF_UP).toPlainString();
        // The sign outlasts rounding, so that an interval that crosses zero still shows it.
        String sign = value < 0 ? "-" : signed && value > 0 ? "+" : "";
        return sign + digits + (unit == Unit.PERCENT ? "%" : "");
    }
}
