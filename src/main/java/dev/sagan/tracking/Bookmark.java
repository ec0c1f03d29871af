package dev.sagan.tracking;

import java.util.List;
import java.util.stream.Stream;

/**
 * How far a metrics file has been read. Stored as JSON, in the transaction that stores what was read.
 *
 * @param skipping whether the offset is inside a line that was too long
 * @param problems the first few
 */
record Bookmark(long offset, long lines, boolean skipping, long badLines, List<String> problems) {
    static final Bookmark START = new Bookmark(0, 0, false, 0, List.of());

    /** With a problem of the file as a whole, which is told once. */
    Bookmark noting(String problem) {
        return new Bookmark(
                offset,
                lines,
                skipping,
                badLines,
                Stream.concat(problems.stream(), Stream.of(problem)).distinct().toList());
    }
}
