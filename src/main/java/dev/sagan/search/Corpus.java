package dev.sagan.search;

import java.util.List;

/** The records that one search looks in. */
interface Corpus {
    /** A record that matches, with the passages that the reader may see. */
    record Entry(Found found, List<Passage> passages) {}

    /** Best first. */
    List<Entry> matching(List<Term> terms, int limit, int offset);

    /** Whether any record has it. */
    boolean has(Term term);
}
