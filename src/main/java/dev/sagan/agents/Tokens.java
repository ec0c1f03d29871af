package dev.sagan.agents;

import dev.sagan.spend.ModelPrice;
import java.math.BigDecimal;

/**
 * Tokens as the model's API reported them to the gateway.
 *
 * @param input those that were neither read from the API's cache nor written to it
 */
public record Tokens(long input, long cacheWrite, long cachedInput, long output) {
    public static final Tokens NONE = new Tokens(0, 0, 0, 0);

    public long total() {
        return input + cacheWrite + cachedInput + output;
    }

    public Tokens plus(Tokens other) {
        return new Tokens(
                input + other.input,
                cacheWrite + other.cacheWrite,
                cachedInput + other.cachedInput,
                output + other.output);
    }

    /** Of each kind, how many more these are. */
    Tokens beyond(Tokens other) {
        return new Tokens(
                Math.max(0, input - other.input),
                Math.max(0, cacheWrite - other.cacheWrite),
                Math.max(0, cachedInput - other.cachedInput),
                Math.max(0, output - other.output));
    }

    BigDecimal at(ModelPrice price) {
        return price.of(input, cacheWrite, cachedInput, output);
    }
}
