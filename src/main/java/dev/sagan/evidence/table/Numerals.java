package dev.sagan.evidence.table;

import java.util.Optional;
import java.util.regex.Pattern;

/** The two ways to write a number: 1,234.5 and 1.234,5. */
enum Numerals {
    DECIMAL_POINT('.', ','),
    DECIMAL_COMMA(',', '.');

    private final char decimalMark;
    private final Pattern shape;
    private final Pattern grouping;

    Numerals(char decimalMark, char groupMark) {
        String group = "[%c\\h'’]".formatted(groupMark);
        // Nothing writes thousands separators together with an exponent, so 5,000E-01 is a half.
        String whole = "\\d+|(?!.*[eE])[1-9]\\d{0,2}(?:%s\\d{3}){1,6}".formatted(group);
        this.decimalMark = decimalMark;
        this.grouping = Pattern.compile(group);
        this.shape = Pattern.compile(
                "[-+−]?(?:(?:%s)(?:[%c]\\d*)?|[%2$c]\\d+)(?:[eE][-+−]?\\d{1,3})?".formatted(whole, decimalMark));
    }

    static boolean isNumber(String text) {
        return DECIMAL_POINT.fits(text) || DECIMAL_COMMA.fits(text);
    }

    /** The way that {@code text} is written, if it can only be one. */
    static Optional<Numerals> shownBy(String text) {
        boolean point = DECIMAL_POINT.fits(text);
        return point == DECIMAL_COMMA.fits(text)
                ? Optional.empty()
                : Optional.of(point ? DECIMAL_POINT : DECIMAL_COMMA);
    }

    boolean fits(String text) {
        return text.length() <= 400 && shape.matcher(text).matches();
    }

    /** Rewrites a number that {@link #fits} as Java reads it. */
    String plain(String text) {
        return grouping.matcher(text).replaceAll("").replace(decimalMark, '.').replace('−', '-');
    }
}
