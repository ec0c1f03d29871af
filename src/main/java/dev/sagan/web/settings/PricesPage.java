package dev.sagan.web.settings;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Amounts;
import dev.sagan.spend.ModelPrice;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

public record PricesPage(List<ModelPrice> prices, Form form) {
    public record Form(String model, String input, String cached, String output) {
        static final Form BLANK = new Form("", "", "", "");

        ModelPrice price() {
            BigDecimal inputUsd = Amounts.require("Input", input);
            return new ModelPrice(
                    model.strip(),
                    inputUsd,
                    requireNonNullElse(Amounts.parse("Cached input", cached), inputUsd),
                    Amounts.require("Output", output),
                    false);
        }
    }

    /** Unrounded, as a price may be $0.075. */
    public static String dollars(BigDecimal usd) {
        return "$"
                + usd.setScale(Math.max(2, usd.stripTrailingZeros().scale()), RoundingMode.UNNECESSARY)
                        .toPlainString();
    }
}
