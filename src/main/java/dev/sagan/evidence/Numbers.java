package dev.sagan.evidence;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers as people read them. */
public final class Numbers {
    private static final MathContext THREE_DIGITS = new MathContext(3, RoundingMode.HALF_UP);

    private Numbers() {}

    /** Three significant digits, the same in every locale: 3.70, -0.171, 12300. Only sizes under 1e-6 or from 1e12 get an exponent. */
    public static String format(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        if (value == 0) {
            return "0";
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(THREE_DIGITS);
        return write(rounded.setScale(
                rounded.scale() + THREE_DIGITS.getPrecision() - rounded.precision(), RoundingMode.UNNECESSARY));
    }

    /** A number that was chosen rather than measured, such as a threshold or a tick: all its digits, and no more. */
    public static String exact(BigDecimal value) {
        return write(value.stripTrailingZeros());
    }

    public static String percent(double share) {
        return exact(BigDecimal.valueOf(share).movePointRight(2)) + "%";
    }

    private static String write(BigDecimal value) {
        int exponent = value.precision() - value.scale() - 1;
        return exponent >= -6 && exponent < 12
                ? value.toPlainString()
                : value.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }
}
