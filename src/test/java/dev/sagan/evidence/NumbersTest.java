package dev.sagan.evidence;

import static org.assertj.core.api.Assertions.assertThat;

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
}
