package dev.sagan.evidence;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A count of what is missing, with the first few cases in words. */
final class Gaps {
    private static final int MOST_EXAMPLES = 3;

    private final List<String> examples = new ArrayList<>();
    private long count;

    void add(Supplier<String> description) {
        count++;
        if (examples.size() < MOST_EXAMPLES) {
            examples.add(description.get());
        }
    }

    void addAll(Gaps other) {
        count += other.count;
        other.examples.stream().limit((long) MOST_EXAMPLES - examples.size()).forEach(examples::add);
    }

    long count() {
        return count;
    }

    String describe() {
        return String.join("; ", examples)
                + (count > examples.size() ? "; and " + (count - examples.size()) + " more" : "");
    }
}
