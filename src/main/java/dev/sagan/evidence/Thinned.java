package dev.sagan.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Every so many of a stream of items, in bounded memory. */
final class Thinned<T> {
    private final int most;
    private List<T> kept = new ArrayList<>();
    private long offered;
    private long stride = 1;

    Thinned(int most) {
        this.most = most;
    }

    void offer(T item) {
        if (offered++ % stride != 0) {
            return;
        }
        kept.add(item);
        if (kept.size() == most) {
            // Thinning by three, not two, keeps both kinds of a file whose rows alternate.
            kept = new ArrayList<>(IntStream.range(0, most)
                    .filter(i -> i % 3 == 0)
                    .mapToObj(kept::get)
                    .toList());
            stride *= 3;
        }
    }

    /** At most {@code count} items in the order they came, evenly spread by their rank in {@code order}. */
    List<T> spread(int count, Comparator<T> order) {
        int size = kept.size();
        if (size <= count) {
            return kept;
        }
        List<Integer> ranked = IntStream.range(0, size)
                .boxed()
                .sorted(Comparator.comparing(kept::get, order))
                .toList();
        return IntStream.range(0, count)
                .map(i -> ranked.get(i * (size - 1) / (count - 1)))
                .sorted()
                .mapToObj(kept::get)
                .toList();
    }
}
