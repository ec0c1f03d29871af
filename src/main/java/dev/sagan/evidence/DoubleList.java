package dev.sagan.evidence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A list of doubles that grows in small pieces, so that millions of them need no spare room and no copying. */
final class DoubleList {
    private static final int PIECE = 256;

    private final List<double[]> pieces = new ArrayList<>();
    private int size;

    void add(double value) {
        if (size % PIECE == 0) {
            pieces.add(new double[PIECE]);
        }
        // Adding zero turns -0.0 into 0.0, which would otherwise sort apart.
        pieces.getLast()[size++ % PIECE] = value + 0.0;
    }

    double get(int index) {
        return pieces.get(index / PIECE)[index % PIECE];
    }

    int size() {
        return size;
    }

    double[] toArray() {
        double[] values = new double[size];
        Arrays.setAll(values, this::get);
        return values;
    }

    void clear() {
        pieces.clear();
        size = 0;
    }
}
