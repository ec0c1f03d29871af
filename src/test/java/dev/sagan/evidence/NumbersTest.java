package dev.sagan.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
    @ParameterizedTest
    @CsvSource({
        "3.7, 3.70",
        "-0.1710156, -0.171",
        "0.99996, 1.00",
        "12345.6, 12300",
        "100, 100",
        "0.00001234, 0.0000123",
        "-0.0, 0",
        "-1.234e-9, -1.23e-9",
        "6.022e23, 6.02e23"
    })
    void showsThreeSignificantDigits(double value, String shown) {
        assertThat(Numbers.format(value)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource({
        "0, 3.7, -0.1710156, 7.571016, 3.70 (-0.171 to 7.57)",
        "0, 1.00002, 0.99991, 1.00013, 1.0000 (0.99991 to 1.0001)",
        "0.9, 0.89996, 0.8, 0.95, 0.89996 (0.80000 to 0.95000)",
        "0.05, 0.07, 0.05002, 0.09, 0.07000 (0.05002 to 0.09000)",
        "0.3, 0.30000000000000004, 0.2, 0.4, 0.300 (0.200 to 0.400)",
        "0.12349, 0.12345, 0.1, 0.2, 0.123 (0.100 to 0.200)",
        "0.1236, 0.12355, 0.1, 0.2, 0.12355 (0.10000 to 0.20000)"
    })
    void showsEnoughDigitsToTellNumbersFromEachOtherAndFromAThreshold(
            double threshold, double estimate, double low, double high, String shown) {
        Digits digits = Digits.tellingApart(List.of(threshold), estimate, low, high);

        assertThat(digits.format(estimate) + " (" + digits.range(low, high) + ")")
                .isEqualTo(shown);
    }
}
