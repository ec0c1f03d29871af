package dev.sagan.evidence;

import java.math.BigDecimal;

/** Numbers as people read them. */
public final class Numbers {
    private Numbers() {}

    /** With three significant digits. An estimate and its interval may need more: see {@link Digits}. */
    public static String format(double value) {
        return Digits.USUAL.format(value);
    }

    /** A number that was chosen rather than measured, such as a threshold or a tick: all its digits, and no more. */
    public static String exact(BigDecimal value) {
        return write(value.stripTrailingZeros());
    }

    public static String percent(double share) {
        return exact(BigDecimal.valueOf(share).movePointRight(2)) + "%";
    }

    static String write(BigDecimal value) {
        int exponent = value.precision() - value.scale() - 1;
        return exponent >= -6 && exponent < 12
                ? value.toPlainString()
                : value.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }
}
