package dev.sagan.spend;

import dev.sagan.platform.Amounts;
import dev.sagan.platform.Refusal;
import java.math.BigDecimal;
import java.util.stream.Stream;

/**
 * Dollars for a million tokens.
 *
 * @param model prices every model whose name holds this, unless a longer entry fits too
 */
public record ModelPrice(
        String model, BigDecimal inputUsd, BigDecimal cachedInputUsd, BigDecimal outputUsd, boolean builtIn) {
    private static final BigDecimal CACHE_WRITE_FACTOR = new BigDecimal("1.25");

    public ModelPrice {
        if (!model.matches("\\p{Graph}{1,200}")) {
            throw Refusal.invalid("Give the model's name as its API does, such as claude-opus-5-5.");
        }
        if (!Stream.of(inputUsd, cachedInputUsd, outputUsd).allMatch(Amounts::isSane)) {
            throw Refusal.invalid("A price is a number from 0 to a billion.");
        }
    }

    public BigDecimal of(long input, long cacheWrite, long cachedInput, long output) {
        return inputUsd.multiply(
                        BigDecimal.valueOf(input).add(CACHE_WRITE_FACTOR.multiply(BigDecimal.valueOf(cacheWrite))))
                .add(cachedInputUsd.multiply(BigDecimal.valueOf(cachedInput)))
                .add(outputUsd.multiply(BigDecimal.valueOf(output)))
                .movePointLeft(6);
    }
}
