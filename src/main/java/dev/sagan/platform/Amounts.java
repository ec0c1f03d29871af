package dev.sagan.platform;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Money and GPU time, as people type and read them. */
public final class Amounts {
    private static final BigDecimal LARGEST = BigDecimal.valueOf(1_000_000_000);
    private static final BigDecimal CENT = new BigDecimal("0.01");
    private static final int MOST_DECIMALS = 12;
    // A comma is taken only between thousands: "1,5" could be meant either way.
    private static final Pattern TYPED =
            Pattern.compile("\\$?\\s*((\\d{1,10}|[1-9]\\d{0,2}(,\\d{3}){1,3})(\\.\\d{0,12})?|\\.\\d{1,12})");

    private Amounts() {}

    public static boolean isSane(BigDecimal amount) {
        return amount.signum() >= 0 && amount.compareTo(LARGEST) <= 0 && Math.abs(amount.scale()) <= MOST_DECIMALS;
    }

    /** Null for a field that was left empty. */
    public static @Nullable BigDecimal parse(String label, @Nullable String typed) {
        return typed == null || typed.isBlank() ? null : require(label, typed);
    }

    public static BigDecimal require(String label, String typed) {
        Matcher number = TYPED.matcher(typed.strip());
        if (!number.matches()) {
            throw Refusal.invalid(
                    label + " must be a number such as 20 or 2.50, not \"" + Texts.cut(typed.strip(), 40) + "\".");
        }
        return new BigDecimal(number.group(1).replace(",", ""));
    }

    /** As a form's field holds it. */
    public static String typed(@Nullable BigDecimal amount) {
        return amount == null ? "" : amount.stripTrailingZeros().toPlainString();
    }

    /** "$1,250.00". What is under a cent is "< $0.01", so that it does not read as nothing. */
    public static String dollars(BigDecimal usd) {
        return usd.signum() > 0 && usd.compareTo(CENT) < 0 ? "< $0.01" : String.format(Locale.ROOT, "$%,.2f", usd);
    }

    /** For a table's cell, where a dash is easier to pass over than "$0.00". */
    public static String dollarsOrDash(BigDecimal usd) {
        return usd.signum() == 0 ? "–" : dollars(usd);
    }

    public static String gpuHours(BigDecimal hours) {
        String number = typed(hours.setScale(2, RoundingMode.UP));
        return number + (number.equals("1") ? " GPU-hour" : " GPU-hours");
    }
}
