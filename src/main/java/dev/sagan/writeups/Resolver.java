package dev.sagan.writeups;

/** Finds what a write-up's placeholders stand for. It is asked in their written order. */
public interface Resolver {
    /** Plain text, and what stands behind it. */
    record Resolved(String text, Bound value) {
        public static Resolved words(String text) {
            return new Resolved(text, new Bound.Words());
        }
    }

    /** Otherwise a placeholder that cannot be resolved is taken for text. */
    default boolean isStrict() {
        return true;
    }

    /** For one that stands for nothing, it throws a {@link Refusal} that says what is there instead. */
    Resolved resolve(Placeholder placeholder);
}
