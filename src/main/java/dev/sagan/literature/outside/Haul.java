package dev.sagan.literature.outside;

import dev.sagan.references.Reference;
import java.util.ArrayList;
import java.util.List;

/** What a source has given, up to a limit. */
public final class Haul {
    private static final int LARGEST_PAGE = 100;

    private final int most;
    private final List<Reference> references = new ArrayList<>();

    public Haul(int most) {
        this.most = most;
    }

    void add(Reference reference) {
        if (!isFull()) {
            references.add(reference);
        }
    }

    int pageSize() {
        return Math.min(most, LARGEST_PAGE);
    }

    /** Whether it may ask for the page at this offset. A source whose entries are all of no use is not paged for ever. */
    boolean wants(int offset) {
        return !isFull() && offset < most + LARGEST_PAGE;
    }

    public boolean isFull() {
        return references.size() >= most;
    }

    public List<Reference> references() {
        return List.copyOf(references);
    }
}
