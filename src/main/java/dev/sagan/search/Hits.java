package dev.sagan.search;

import java.util.List;
import java.util.Map;

/**
 * One page of a search, best first.
 *
 * @param corrections the words that were found in another spelling, each with that
 * @param indexing whether records that were written in bulk are yet to be indexed
 */
public record Hits(List<Hit> hits, boolean more, Map<String, String> corrections, boolean indexing) {
    public static final Hits NONE = new Hits(List.of(), false, Map.of(), false);
}
