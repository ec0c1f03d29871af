package dev.sagan.evidence.table;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The text of one cell, which can be read as a measurement or as a level. */
public final class Cell {
    public static final Cell EMPTY = of("");

    private static final Set<String> NO_VALUE = Set.of(
            "",
            "nan",
            "-nan",
            "na",
            "n/a",
            "#n/a",
            "<na>",
            "null",
            "none",
            "inf",
            "+inf",
            "-inf",
            "infinity",
            "+infinity",
            "-infinity");
    private static final String SPACES = " \t\r\n\u00A0\u202F\u200B\uFEFF\u001A";

    private final String written;
    private final String text;
    private final Function<String, Optional<Numerals>> tieBreak;

    /** {@code tieBreak} decides, if it can, how to read a number such as 1,234 that could be written either way. */
    Cell(String text, Function<String, Optional<Numerals>> tieBreak) {
        this.written = text;
        this.text = storable(trim(text));
        this.tieBreak = tieBreak;
    }

    /** Text from a plan, a path or JSON, where a point is always a decimal point. */
    public static Cell of(String text) {
        return new Cell(text, number -> number.contains(".") ? Optional.of(Numerals.DECIMAL_POINT) : Optional.empty());
    }

    static String trim(String text) {
        return StringUtils.strip(text, SPACES);
    }

    /** A crash can leave zero bytes in a file, and a database will not store text that has them. */
    static String storable(String text) {
        return text.replace('\0', '\uFFFD');
    }

    /** As the file has it. */
    public String written() {
        return storable(written);
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    /**
     * The cell as a finite number, true being 1 and false 0; empty if the value is missing.
     *
     * @throws DataException if it holds anything else
     */
    public OptionalDouble measurement() {
        String plain = plainNumber();
        if (plain != null) {
            double number = Double.parseDouble(plain);
            return Double.isFinite(number) ? OptionalDouble.of(number) : OptionalDouble.empty();
        }
        String word = text.toLowerCase(Locale.ROOT);
        if (isTruthValue(word)) {
            return OptionalDouble.of(word.equals("true") ? 1 : 0);
        }
        if (NO_VALUE.contains(word)) {
            return OptionalDouble.empty();
        }
        if (Numerals.isNumber(text)) {
            throw new DataException(this
                    + " could have a decimal mark or a thousands separator; write it as %s or %s"
                            .formatted(text.replace(',', '.') + "0", text.replaceAll("[.,]", "")));
        }
        throw new DataException(
                this + " is not a number, true or false" + (text.endsWith("%") ? "; write it without the % sign" : ""));
    }

    public Level level() {
        String plain = plainNumber();
        if (plain != null) {
            return new Level(plain, new BigDecimal(plain));
        }
        String word = text.toLowerCase(Locale.ROOT);
        return new Level(isTruthValue(word) ? word : Normalizer.normalize(text, Normalizer.Form.NFC), null);
    }

    private static boolean isTruthValue(String word) {
        return word.equals("true") || word.equals("false");
    }

    private @Nullable String plainNumber() {
        if (!Numerals.isNumber(text)) {
            return null;
        }
        if (!text.contains(".") && !text.contains(",")) {
            return Numerals.DECIMAL_POINT.plain(text);
        }
        return Numerals.shownBy(text)
                .or(() -> tieBreak.apply(text))
                .map(numerals -> numerals.plain(text))
                .orElse(null);
    }

    /** The text in quotes and cut short, for a message. */
    @Override
    public String toString() {
        return "'" + StringUtils.abbreviate(StringUtils.normalizeSpace(text), "…", 60) + "'";
    }
}
