package dev.sagan.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AmountsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"20|$20.00", "' $ 2.5 '|$2.50", "1,250|$1,250.00", ".0042|< $0.01", "0|$0.00"})
    void readsWhatPeopleType(String typed, String shown) {
        assertThat(Amounts.dollars(Amounts.require("The limit", typed))).isEqualTo(shown);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,5", "0,500", "-3", "1e999999", "ten", ""})
    void refusesWhatCouldBeMisread(String typed) {
        assertThatThrownBy(() -> Amounts.require("The limit", typed))
                .hasMessageStartingWith("The limit must be a number such as");
    }
}
