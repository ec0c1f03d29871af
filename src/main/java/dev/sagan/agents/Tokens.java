package dev.sagan.agents;

/**
 * Tokens as the model's API reported them to the gateway.
 *
 * @param input those that were not read from the API's cache
 */
public record Tokens(long input, long cachedInput, long output) {
    public static final Tokens NONE = new Tokens(0, 0, 0);

    public long total() {
        return input + cachedInput + output;
    }

    public Tokens plus(Tokens other) {
        return new Tokens(input + other.input, cachedInput + other.cachedInput, output + other.output);
    }

    /** Of each kind, how many more these are. */
    Tokens beyond(Tokens other) {
        return new Tokens(
                Math.max(0, input - other.input),
                Math.max(0, cachedInput - other.cachedInput),
                Math.max(0, output - other.output));
    }
}
